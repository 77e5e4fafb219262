// Package emit holds the steps that all the generators share.
package emit

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Signatures holds those of the functions begun so far, by name.
var Signatures = map[string]string{}

// Begin starts a function that keeps none of its pointers.
func Begin(name, signature string) {
	Signatures[name] = signature
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

// End returns from a function that has used vector registers.
func End() {
	VZEROUPPER()
	RET()
}

// Argument loads a parameter into a new register.
func Argument(name string) reg.Register { return Load(Param(name), GP64()) }

// Address returns where a parameter lies.
func Address(name string) Mem {
	component, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return component.Addr
}

// Pointer loads a parameter, and returns the memory that it points to.
func Pointer(name string) Mem { return Mem{Base: Argument(name)} }

// Zero returns a new register that holds 0.
func Zero() reg.GPVirtual {
	r := GP64()
	XORQ(r, r)
	return r
}

// EndWith is [End] with a result.
func EndWith(result reg.Register) {
	Store(result, ReturnIndex(0))
	End()
}

// While emits a loop that adds step to an index after each pass, and runs while the index is below limit.
func While(label string, index reg.Register, step int, limit Op, body func()) {
	CMPQ(index, limit)
	JGE(LabelRef(label + "Done"))
	Label(label + "Loop")
	body()
	ADDQ(U8(step), index)
	CMPQ(index, limit)
	JLT(LabelRef(label + "Loop"))
	Label(label + "Done")
}

// WhileWhole emits a loop over as many whole groups of elements as lie between an index and n.
func WhileWhole(index reg.Register, group int, n reg.Register, body func()) {
	limit := GP64()
	LEAQ(Mem{Base: n, Disp: 1 - group}, limit)
	While(fmt.Sprint("by", group), index, group, limit, body)
}

var tables = map[string]Mem{}

// Table returns read-only memory that holds the given words.
func Table(name string, words ...uint64) Mem {
	_, defined := tables[name]
	if !defined {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i, word := range words {
			DATA(8*i, U64(word))
		}
	}
	return tables[name]
}
