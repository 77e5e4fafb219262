// Command meanfield generates the AVX2 sweeps of the mean-field equations, one
// for each width of row. They follow passPlain step by step.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
	"simstudy/internal/kernel/series"
)

// constants holds four copies of each number, in the order of the names below.
var constants Mem

const (
	floor = iota
	shift
	log2E
	ln2
	one
	polynomial
)

func constant(index int) Mem { return constants.Offset(32 * index) }

func main() {
	constants = GLOBL("softmaxConstants", RODATA|NOPTR)
	for index, x := range append([]float64{series.SoftmaxFloor, series.SoftmaxShift, math.Log2E, math.Ln2, 1}, series.Softmax[:]...) {
		for lane := range 4 {
			DATA(32*index+8*lane, U64(math.Float64bits(x)))
		}
	}
	for vectors := 1; vectors <= 8; vectors++ {
		generate(vectors)
	}
	Generate()
}

// A sweep holds one row of values in vector registers.
type sweep struct {
	row                                       []reg.VecVirtual
	bytes                                     int // in a row
	memberships, neighbours, position, blocks reg.Register
}

func generate(vectors int) {
	emit.Begin(fmt.Sprint("meanField", 4*vectors),
		"func(memberships *float64, neighbours *int32, ends *int, nodes, blocks int, scores, sums, scratch *float64, update bool)")
	s := &sweep{
		bytes: 32 * vectors, position: GP64(),
		memberships: emit.Argument("memberships"), neighbours: emit.Argument("neighbours"), blocks: emit.Argument("blocks"),
	}
	for range vectors {
		s.row = append(s.row, YMM())
	}
	own, ends, nodes := Mem{Base: emit.Argument("memberships")}, Mem{Base: emit.Argument("ends")}, emit.Argument("nodes")
	others := Mem{Base: emit.Argument("scratch")}
	below, near := others.Offset(s.bytes), others.Offset(2*s.bytes)
	seen := s.lastRow("sums")
	XORQ(s.position, s.position)

	Label("node")
	for _, v := range s.row {
		VXORPD(v, v, v)
	}
	s.addRows("below", ends)
	s.store(below)
	update := Load(Param("update"), GP8())
	TESTB(update, update)
	JEQ(LabelRef("tally"))
	s.addRows("above", ends.Offset(8))
	s.store(near)
	s.combine(VSUBPD, own, others)
	s.load(s.lastRow("scores"))
	s.addScores("edges", near, 0)
	s.addScores("pairs", others, s.bytes)
	s.softmax()
	s.store(own)
	s.addTo(others)

	Label("tally")
	s.load(own)
	s.addProducts(below, seen)
	s.addTo(seen)
	MOVQ(ends.Offset(8), s.position)
	ADDQ(U8(16), ends.Base)
	ADDQ(U32(s.bytes), own.Base)
	DECQ(nodes)
	JNE(LabelRef("node"))
	emit.End()
}

// lastRow returns the row that follows two rows per block.
func (s *sweep) lastRow(matrix string) Mem {
	address := GP64()
	IMUL3Q(U32(2*s.bytes), s.blocks, address)
	ADDQ(emit.Argument(matrix), address)
	return Mem{Base: address}
}

func (s *sweep) load(from Mem) {
	for i, v := range s.row {
		VMOVUPD(from.Offset(32*i), v)
	}
}

func (s *sweep) store(to Mem) {
	for i, v := range s.row {
		VMOVUPD(v, to.Offset(32*i))
	}
}

// combine applies an instruction to two rows in memory, into the second.
func (s *sweep) combine(instruction func(...Op), operand, target Mem) {
	s.load(target)
	for i, v := range s.row {
		instruction(operand.Offset(32*i), v, v)
	}
	s.store(target)
}

func (s *sweep) addTo(target Mem) {
	for i, v := range s.row {
		sum := YMM()
		VADDPD(target.Offset(32*i), v, sum)
		VMOVUPD(sum, target.Offset(32*i))
	}
}

// addRows adds the memberships of the neighbours from the position up to an end.
func (s *sweep) addRows(name string, end Mem) {
	JMP(LabelRef(name + "Test"))
	Label(name)
	var rows [4]Mem
	for k := range rows {
		offset := GP64()
		MOVL(Mem{Base: s.neighbours, Index: s.position, Scale: 4, Disp: 4 * k}, offset.As32())
		IMUL3Q(U32(s.bytes), offset, offset)
		rows[k] = Mem{Base: s.memberships, Index: offset, Scale: 1}
	}
	for i, v := range s.row {
		sum := YMM()
		VMOVUPD(rows[0].Offset(32*i), sum)
		for _, row := range rows[1:] {
			VADDPD(row.Offset(32*i), sum, sum)
		}
		VADDPD(sum, v, v)
	}
	ADDQ(U8(4), s.position)
	Label(name + "Test")
	CMPQ(s.position, end)
	JLT(LabelRef(name))
}

// eachBlock emits a loop over the blocks, and over their two rows of a matrix.
func (s *sweep) eachBlock(name, matrix string, body func(rows Mem, value func(of Mem) Op)) {
	rows, block := emit.Argument(matrix), GP64()
	XORQ(block, block)
	Label(name)
	body(Mem{Base: rows}, func(of Mem) Op {
		value := YMM()
		VBROADCASTSD(of.Idx(block, 8), value)
		return value
	})
	ADDQ(U32(2*s.bytes), rows)
	INCQ(block)
	CMPQ(block, s.blocks)
	JLT(LabelRef(name))
}

// addScores adds each block's count times one of its two rows of scores.
func (s *sweep) addScores(name string, counts Mem, offset int) {
	s.eachBlock(name, "scores", func(rows Mem, value func(Mem) Op) {
		count := value(counts)
		for i, v := range s.row {
			VFMADD231PD(rows.Offset(offset+32*i), count, v)
		}
	})
}

// addProducts adds the row, times each block's two counts, to its two rows of sums.
func (s *sweep) addProducts(below, seen Mem) {
	s.eachBlock("products", "sums", func(rows Mem, value func(Mem) Op) {
		for r, counts := range []Mem{below, seen} {
			count := value(counts)
			for i, v := range s.row {
				sum, at := YMM(), rows.Offset(r*s.bytes+32*i)
				VMOVUPD(at, sum)
				VFMADD231PD(v, count, sum)
				VMOVUPD(sum, at)
			}
		}
	})
}

// reduce combines all the row's values, into every lane of a register.
func (s *sweep) reduce(instruction func(...Op)) Op {
	total, swapped := YMM(), YMM()
	VMOVAPD(s.row[0], total)
	for _, v := range s.row[1:] {
		instruction(v, total, total)
	}
	VPERM2F128(U8(1), total, total, swapped)
	instruction(swapped, total, total)
	VPERMILPD(U8(5), total, swapped)
	instruction(swapped, total, total)
	return total
}

func (s *sweep) softmax() {
	peak := s.reduce(VMAXPD)
	for _, v := range s.row {
		r, shifted, k := YMM(), YMM(), YMM()
		VSUBPD(peak, v, r)
		VMAXPD(constant(floor), r, r)
		VMOVUPD(constant(shift), shifted)
		VFMADD231PD(constant(log2E), r, shifted)
		VSUBPD(constant(shift), shifted, k)
		VFNMADD231PD(constant(ln2), k, r)
		VMOVUPD(constant(polynomial), v)
		for term := 1; term < len(series.Softmax); term++ {
			VFMADD213PD(constant(polynomial+term), r, v)
		}
		VPSLLQ(U8(52), shifted, shifted)
		VPADDQ(shifted, v, v)
	}
	factor := YMM()
	VMOVUPD(constant(one), factor)
	VDIVPD(s.reduce(VADDPD), factor, factor)
	for _, v := range s.row {
		VMULPD(factor, v, v)
	}
}
