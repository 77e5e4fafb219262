package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// The offsets of the arrays in a kernel.Outcome.
const (
	hitsOffset     = 0
	tieMasksOffset = 8 * 264
	tieRowsOffset  = 2 * 8 * 264
)

const prefetchBytes = 16 // kernel.PrefetchBytes

// scanner emits the scan of a tile for one or two graphs.
type scanner struct {
	emit.Target
	graphs                       []graph
	counter, minusOne            reg.VecVirtual
	low, high, offsets, upcoming Mem
	row                          reg.GPVirtual
}

// graph holds one graph's part of a scan.
type graph struct {
	lanes
	counts          []reg.VecVirtual // hits in each column
	rowDegrees, out Mem
	queued          reg.GPVirtual // rows that have ties
}

func scan(t emit.Target, name string, graphs int) {
	var parameters string
	for k := range graphs {
		parameters += fmt.Sprintf(", state%[1]d *uint64, rowDegrees%[1]d, columnDegrees%[1]d *int32, out%[1]d *uint64", k)
	}
	emit.Begin(name, fmt.Sprintf("func(low, high, upcoming *byte, offsets *int32, diagonal, rows int, counter uint64%s) %s",
		parameters, map[int]string{1: "int", 2: "(int, int)"}[graphs]))
	s := scanner{
		Target: t, counter: t.RepeatArgument("counter"), minusOne: t.Repeat(math.MaxUint64), row: emit.Zero(),
		low: emit.Pointer("low"), high: emit.Pointer("high"), offsets: emit.Pointer("offsets"), upcoming: emit.Pointer("upcoming"),
	}
	for k := range graphs {
		g := graph{
			lanes: loadLanes(t, fmt.Sprint("state", k)), queued: emit.Zero(),
			rowDegrees: emit.Pointer(fmt.Sprint("rowDegrees", k)), out: emit.Pointer(fmt.Sprint("out", k)),
		}
		for range parts(t) {
			g.counts = append(g.counts, t.Repeat(0))
		}
		s.graphs = append(s.graphs, g)
	}
	emit.While("diagonal", s.row, 1, emit.Address("diagonal"), func() { s.scanRow(true) })
	emit.While("rows", s.row, 1, emit.Address("rows"), func() { s.scanRow(false) })
	for k, g := range s.graphs {
		g.save()
		g.addCounts(emit.Pointer(fmt.Sprint("columnDegrees", k)))
		Store(g.queued, ReturnIndex(k))
	}
	emit.End()
}

// A comparison emits a step of a graph's generators, and returns a bit for each hit and each tie.
type comparison func(g graph) (hits, ties reg.GPVirtual)

// scanRow queues the row if it has ties, without branching.
func (s scanner) scanRow(diagonal bool) {
	PREFETCHT1(s.upcoming)
	ADDQ(U8(prefetchBytes), s.upcoming.Base)
	offset := GP64()
	MOVL(s.offsets.Idx(s.row, 4), offset.As32())
	loadRow := s.loadRowAVX2
	if s.Wide() {
		loadRow = s.loadRowAVX512
	}
	compare := loadRow(s.low.Idx(offset, 1), s.high.Idx(offset, 1), diagonal)
	for _, g := range s.graphs {
		hits, ties := compare(g)
		MOVQ(hits, g.out.Offset(hitsOffset).Idx(s.row, 8))
		POPCNTQ(hits, hits)
		ADDL(hits.As32(), g.rowDegrees.Idx(s.row, 4))
		MOVQ(ties, g.out.Offset(tieMasksOffset).Idx(g.queued, 8))
		MOVQ(s.row, g.out.Offset(tieRowsOffset).Idx(g.queued, 8))
		countUnlessZero(ties, g.queued)
	}
	VPSUBQ(s.minusOne, s.counter, s.counter)
}

func countUnlessZero(x, count Op) {
	CMPQ(x, U8(1))
	SBBQ(I8(-1), count)
}

func (s scanner) loadRowAVX2(low, high Mem, diagonal bool) comparison {
	// From byte 63 − row on, this table is zero for just the valid columns.
	invalid := GP64()
	if diagonal {
		words := make([]uint64, 16)
		for i := range 8 {
			words[8+i] = math.MaxUint64
		}
		LEAQ(emit.Table("invalid", words...).Offset(63), invalid)
		SUBQ(s.row, invalid)
	}
	return func(g graph) (hits, ties reg.GPVirtual) {
		var below, settled [2]reg.VecVirtual
		for part, random := range g.step(s.counter) {
			below[part], settled[part] = s.Load(low.Offset(32*part)), YMM()
			VPCMPGTB(random, below[part], below[part])
			VPCMPGTB(high.Offset(32*part), random, settled[part])
			if diagonal {
				outside := s.Load(Mem{Base: invalid, Disp: 32 * part})
				VPANDN(below[part], outside, below[part])
				VPOR(outside, settled[part], settled[part])
			}
			VPSUBB(below[part], g.counts[part], g.counts[part])
		}
		hits, ties = byteSigns(below), byteSigns(settled)
		ORQ(hits, ties)
		NOTQ(ties)
		return hits, ties
	}
}

// byteSigns returns the top bits of 64 bytes.
func byteSigns(halves [2]reg.VecVirtual) reg.GPVirtual {
	first, second := GP64(), GP64()
	VPMOVMSKB(halves[0], first.As32())
	VPMOVMSKB(halves[1], second.As32())
	SHLQ(U8(32), second)
	ORQ(second, first)
	return first
}

func (s scanner) loadRowAVX512(low, high Mem, diagonal bool) comparison {
	lows, highs := s.Load(low), s.Load(high)
	var valid []Op // the mask of the comparisons, if they have one
	if diagonal {
		columns := GP64()
		MOVQ(U32(2), columns)
		SHLXQ(s.row, columns, columns)
		DECQ(columns)
		valid = append(valid, K())
		KMOVQ(columns, valid[0])
	}
	compare := func(predicate U8, random, thresholds Op) (Op, reg.GPVirtual) {
		mask, bits := K(), GP64()
		VPCMPB(append(append([]Op{predicate, thresholds, random}, valid...), mask)...)
		KMOVQ(mask, bits)
		return mask, bits
	}
	return func(g graph) (hits, ties reg.GPVirtual) {
		const less, lessOrEqual = 1, 2
		random := g.step(s.counter)[0]
		below, hits := compare(less, random, lows)
		_, ties = compare(lessOrEqual, random, highs)
		VPSUBB(s.minusOne, g.counts[0], below, g.counts[0])
		ANDNQ(ties, hits, ties)
		return hits, ties
	}
}

// addCounts widens the columns' counts, and adds them to their degrees.
func (g graph) addCounts(degrees Mem) {
	counts := AllocLocal(64)
	for part, v := range g.counts {
		g.Move(v, counts.Offset(g.Bytes*part))
	}
	for column := 0; column < 64; column += g.Bytes / 4 {
		sum := g.Apply(VPMOVZXBD, counts.Offset(column))
		VPADDD(degrees.Offset(4*column), sum, sum)
		g.Move(sum, degrees.Offset(4*column))
	}
}
