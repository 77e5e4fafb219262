package neon

import (
	"fmt"
	"strconv"
)

// An Op is a vector instruction with one or two sources. Go's assembler lacks
// many, so all are written as words, with Arm's spelling in a comment.
type Op struct {
	spelling string
	code     uint32 // with 0 in every field for a register
}

func threeSame(name, arrangement string, code uint32) Op {
	return Op{fmt.Sprintf("%s v%%d.%[2]s, v%%d.%[2]s, v%%d.%[2]s", name, arrangement), code}
}

// Instructions on two float64 values. FMLA and FMLS add to their destination.
var (
	FADD  = threeSame("fadd", "2d", 0x4e60d400)
	FSUB  = threeSame("fsub", "2d", 0x4ee0d400)
	FMUL  = threeSame("fmul", "2d", 0x6e60dc00)
	FDIV  = threeSame("fdiv", "2d", 0x6e60fc00)
	FMIN  = threeSame("fmin", "2d", 0x4ee0f400)
	FMAX  = threeSame("fmax", "2d", 0x4e60f400)
	FMLA  = threeSame("fmla", "2d", 0x4e60cc00)
	FMLS  = threeSame("fmls", "2d", 0x4ee0cc00)
	FADDP = threeSame("faddp", "2d", 0x6e60d400)
	SCVTF = Op{"scvtf v%d.2d, v%d.2d", 0x4e61d800}
)

// Instructions on bits, and on integers of the size that ends their name.
var (
	AND       = threeSame("and", "16b", 0x4e201c00)
	ORR       = threeSame("orr", "16b", 0x4ea01c00)
	EOR       = threeSame("eor", "16b", 0x6e201c00)
	ADD64     = threeSame("add", "2d", 0x4ee08400)
	SUB64     = threeSame("sub", "2d", 0x6ee08400)
	ADD32     = threeSame("add", "4s", 0x4ea08400)
	SXTL32    = Op{"sxtl v%d.2d, v%d.2s", 0x0f20a400}
	ADD16     = threeSame("add", "8h", 0x4e608400)
	SQDMULH16 = threeSame("sqdmulh", "8h", 0x4e60b400)
	// UQSHRN16 halves and narrows. UQSHRNHigh16 does so into the upper half of its destination.
	UQSHRN16     = Op{"uqshrn v%d.8b, v%d.8h, #1", 0x2f0f9400}
	UQSHRNHigh16 = Op{"uqshrn2 v%d.16b, v%d.8h, #1", 0x6f0f9400}
	SUB8         = threeSame("sub", "16b", 0x6e208400)
	ADDP8        = threeSame("addp", "16b", 0x4e20bc00)
	CMGT8        = threeSame("cmgt", "16b", 0x4e203400)
	CMGE8        = threeSame("cmge", "16b", 0x4e203c00)
	TBL8         = Op{"tbl v%d.16b, {v%d.16b}, v%d.16b", 0x4e000000}
)

// SHL64 shifts words to the left.
func SHL64(bits int) Op {
	return Op{"shl v%d.2d, v%d.2d, #" + strconv.Itoa(bits), 0x4f005400 | uint32(64+bits)<<16}
}

// USHR64 shifts words to the right.
func USHR64(bits int) Op {
	return Op{"ushr v%d.2d, v%d.2d, #" + strconv.Itoa(bits), 0x6f000400 | uint32(128-bits)<<16}
}

// Into emits the instruction with a given destination.
func (op Op) Into(dst V, sources ...V) {
	function.lines = append(function.lines, line{append([]V{dst}, sources...), func(numbers []any) string {
		code := op.code
		for i, number := range numbers {
			code |= uint32(number.(int)) << []int{0, 5, 16}[i]
		}
		return fmt.Sprintf("WORD $0x%08x // ", code) + fmt.Sprintf(op.spelling, numbers...)
	}})
}

// Of emits the instruction into a new register, and returns it.
func (op Op) Of(sources ...V) V {
	dst := NewV()
	op.Into(dst, sources...)
	return dst
}

// Load returns the 16 bytes at an offset from a pointer, in a new register.
func Load(base R, offset int) V {
	v := NewV()
	Emit("FMOVQ %d(%s), F%d", offset, base, v)
	return v
}

// LoadNextTwo returns the 32 bytes at a pointer, and moves the pointer past them.
func LoadNextTwo(pointer R) [2]V {
	two := [2]V{NewV(), NewV()}
	Emit("FLDPQ.P 32(%s), (F%d, F%d)", pointer, two[0], two[1])
	return two
}

// Store writes a vector at an offset from a pointer.
func Store(v V, base R, offset int) { Emit("FMOVQ F%d, %d(%s)", v, offset, base) }

// Advance adds to a pointer.
func Advance(pointer R, bytes int) { Emit("ADD $%d, %s", bytes, pointer) }
