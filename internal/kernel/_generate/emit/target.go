package emit

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Target is an x86 instruction set. Its methods hide the differences in spelling.
type Target struct {
	Name   string
	Bytes  int // in a vector
	Vector func() reg.VecVirtual
}

// The targets.
var (
	AVX2   = Target{"AVX2", 32, YMM}
	AVX512 = Target{"AVX512", 64, ZMM}
)

// Wide reports whether the target is AVX-512.
func (t Target) Wide() bool { return t.Bytes == AVX512.Bytes }

// Shared returns the name of a kernel that NEON has too. It shares that of the AVX2 form.
func (t Target) Shared(kernel string) string {
	if t.Wide() {
		return kernel + t.Name
	}
	return kernel + "Vector"
}

// Words returns the number of 64-bit words in a vector.
func (t Target) Words() int { return t.Bytes / 8 }

// Move copies a vector.
func (t Target) Move(from, to Op) {
	if t.Wide() {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

// Load returns a copy of a vector in a new register.
func (t Target) Load(from Op) reg.VecVirtual {
	v := t.Vector()
	t.Move(from, v)
	return v
}

// Xor sets to to the exclusive or of x and y.
func (t Target) Xor(x, y, to Op) {
	if t.Wide() {
		VPXORQ(x, y, to)
	} else {
		VPXOR(x, y, to)
	}
}

// Apply emits an instruction into a new register, and returns it.
func (t Target) Apply(instruction func(...Op), operands ...Op) reg.VecVirtual {
	v := t.Vector()
	instruction(append(operands, v)...)
	return v
}

// Repeat returns a vector full of one 64-bit word.
func (t Target) Repeat(word uint64) reg.VecVirtual {
	return t.Apply(VPBROADCASTQ, Table(fmt.Sprintf("word%016x", word), word))
}

// RepeatNumber returns a vector full of one float64.
func (t Target) RepeatNumber(x float64) reg.VecVirtual { return t.Repeat(math.Float64bits(x)) }

// RepeatArgument returns a vector full of a 64-bit parameter.
func (t Target) RepeatArgument(name string) reg.VecVirtual {
	return t.Apply(VPBROADCASTQ, Address(name))
}

// A Mask marks some words of a vector.
type Mask struct {
	Bits reg.GPVirtual     // one for each word
	k    reg.OpmaskVirtual // the same, on AVX-512
}

// Less marks the words in which x is below y, as float64 values.
func (t Target) Less(x, y Op) Mask {
	const less = U8(1)
	m := Mask{GP64(), K()}
	if t.Wide() {
		VCMPPD(less, y, x, m.k)
		KMOVB(m.k, m.Bits.As32())
	} else {
		VMOVMSKPD(t.Apply(VCMPPD, less, y, x), m.Bits.As32())
	}
	return m
}

// Not marks the words that m does not.
func (t Target) Not(m Mask) Mask {
	rest := Mask{GP64(), K()}
	MOVQ(m.Bits, rest.Bits)
	XORQ(U32(1<<t.Words()-1), rest.Bits)
	if t.Wide() {
		KNOTB(m.k, rest.k)
	}
	return rest
}

// Compress returns a vector that starts with the marked words of v.
func (t Target) Compress(m Mask, v Op) reg.VecVirtual {
	if t.Wide() {
		packed := t.Load(v) // on AMD the form that zeroes waits for its destination
		VPCOMPRESSQ(v, m.k, packed)
		return packed
	}
	orders := make([]uint64, 16*4) // for each mask, the halves of its words
	for mask := range 16 {
		next := 4 * mask
		for word := range uint64(4) {
			if mask>>word&1 == 1 {
				orders[next] = 2*word | (2*word+1)<<32
				next++
			}
		}
	}
	table, offset := GP64(), GP64()
	LEAQ(Table("compress", orders...), table)
	IMUL3Q(U8(32), m.Bits, offset)
	return t.Apply(VPERMD, v, t.Load(Mem{Base: table, Index: offset, Scale: 1}))
}

// AddCount adds the number of marked words to a register.
func (m Mask) AddCount(to Op) {
	count := GP64()
	POPCNTQ(m.Bits, count)
	ADDQ(count, to)
}
