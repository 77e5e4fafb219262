// Package emit holds the steps that all the generators share.
package emit

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Begin starts a function that keeps none of its pointers.
func Begin(name, signature string) {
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
