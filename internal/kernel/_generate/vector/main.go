// Command vector generates the loops over slices of numbers, for AVX2, AVX-512 and NEON.
package main

import (
	"github.com/mmcloughlin/avo/build"

	"simstudy/internal/kernel/_generate/emit"
	"simstudy/internal/kernel/_generate/neon"
)

func main() {
	for _, k := range []kernels{{new(x86)}, {new(arm)}} {
		k.arithmetic()
		k.reductions()
		k.exponentials()
		k.logarithm()
	}
	addDots(emit.AVX2)
	addDots(emit.AVX512)
	addDotsNEON()
	countCommon()
	transpose()
	build.Generate()
	neon.Write("../vector")
}
