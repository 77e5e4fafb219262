// Command square generates the kernels that square a symmetric matrix, of
// numbers or of bits, and sum over the result.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

func main() {
	gramTile("AVX2", 4, YMM)
	gramTile("AVX512", 8, ZMM)
	overlaps()
	residuals()
	centre()
	stars()
	pairSums()
	Generate()
}

func pointer(name string) Mem { return Mem{Base: emit.Argument(name)} }

func registers(count int, vector func() reg.VecVirtual) []reg.VecVirtual {
	all := make([]reg.VecVirtual, count)
	for i := range all {
		all[i] = vector()
	}
	return all
}

// repeat emits a loop that counts a positive register down to 0.
func repeat(label string, count reg.Register, body func()) {
	Label(label)
	body()
	DECQ(count)
	JNZ(LabelRef(label))
}

// gramTile adds to a tile of width × 3·width sums. A lane holds one sum from
// start to end, so the width has no effect on the result. Steps are in bytes.
func gramTile(suffix string, width int, vector func() reg.VecVirtual) {
	emit.Begin("gramTile"+suffix, "func(dst *float64, rowStep int, rows, columns *float64, panelStep, depth int)")
	const panels = 3
	size := 8 * width
	sums := registers(panels*width, vector)
	dst, rowStep := pointer("dst"), emit.Argument("rowStep")
	eachSum := func(visit func(sum reg.VecVirtual, home Mem)) {
		for r := range width {
			for c := range panels {
				visit(sums[panels*r+c], dst.Offset(c*size))
			}
			ADDQ(rowStep, dst.Base)
		}
	}
	eachSum(func(sum reg.VecVirtual, home Mem) { VMOVUPD(home, sum) })
	eachSum(func(_ reg.VecVirtual, next Mem) { PREFETCHT0(next) }) // the tile below comes next

	rows, columns, panelStep := pointer("rows"), pointer("columns"), emit.Argument("panelStep")
	repeat("step", emit.Argument("depth"), func() {
		factors := registers(panels, vector)
		VMOVUPD(columns, factors[0])
		VMOVUPD(columns.Idx(panelStep, 1), factors[1])
		VMOVUPD(columns.Idx(panelStep, 2), factors[2])
		for r := range width {
			entry := vector()
			VBROADCASTSD(rows.Offset(8*r), entry)
			for c, factor := range factors {
				VFMADD231PD(entry, factor, sums[panels*r+c])
			}
		}
		ADDQ(U8(size), rows.Base)
		ADDQ(U8(size), columns.Base)
	})
	dst = pointer("dst")
	eachSum(func(sum reg.VecVirtual, home Mem) { VMOVUPD(sum, home) })
	emit.End()
}

// overlaps adds the common bits of 4 rows and 64 columns to dst. A byte of a row
// picks two tables of 16 counts, in which a shuffle looks up 32 columns' nibbles.
func overlaps() {
	emit.Begin("overlapsAVX2", "func(dst *int32, rows *uint64, rowStep int, nibbles, tables *byte, bytes int)")
	const rowCount, run = 4, 31 // a byte can sum 31 counts of up to 8
	dst, nibbles, tables := pointer("dst"), pointer("nibbles"), pointer("tables")
	upper, lower, rowStep, left := pointer("rows"), GP64(), emit.Argument("rowStep"), emit.Argument("bytes")
	LEAQ(upper.Idx(rowStep, 2), lower)
	rows := []Mem{upper, upper.Idx(rowStep, 1), {Base: lower}, Mem{Base: lower}.Idx(rowStep, 1)}
	spilled := AllocLocal(2 * rowCount * 32)

	Label("run")
	for _, row := range rows { // the rows below come next
		below := GP64()
		LEAQ(row, below)
		PREFETCHT0(Mem{Base: below}.Idx(rowStep, rowCount))
	}
	steps := GP64()
	MOVQ(U32(run), steps)
	CMPQ(left, steps)
	CMOVQLT(left, steps)
	sums := registers(2*rowCount, YMM)
	for _, sum := range sums {
		VPXOR(sum, sum, sum)
	}
	repeat("step", steps, func() {
		columns := registers(4, YMM)
		for c, column := range columns {
			VMOVDQU(nibbles.Offset(32*c), column)
		}
		for r, row := range rows {
			offset := GP64()
			MOVBQZX(row, offset)
			SHLQ(U8(5), offset)
			for nibble := range 2 {
				table := YMM()
				VBROADCASTI128(tables.Idx(offset, 1).Offset(16*nibble), table)
				for half := range 2 {
					counts, sum := YMM(), sums[2*r+half]
					VPSHUFB(columns[2*nibble+half], table, counts)
					VPADDB(counts, sum, sum)
				}
			}
		}
		ADDQ(U32(128), nibbles.Base)
		INCQ(upper.Base)
		INCQ(lower)
	})
	for k, sum := range sums {
		VMOVDQU(sum, spilled.Offset(32*k))
	}
	for k := range 4 * len(sums) {
		wide := YMM()
		VPMOVZXBD(spilled.Offset(8*k), wide)
		VPADDD(dst.Offset(32*k), wide, wide)
		VMOVDQU(wide, dst.Offset(32*k))
	}
	SUBQ(U8(run), left)
	JG(LabelRef("run"))
	emit.End()
}
