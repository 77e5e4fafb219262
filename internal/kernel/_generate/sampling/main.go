// Command sampling generates the samplers' kernels, for AVX2, AVX-512 and NEON.
package main

import (
	. "github.com/mmcloughlin/avo/build"

	"simstudy/internal/kernel/_generate/emit"
	"simstudy/internal/kernel/_generate/neon"
)

func main() {
	for _, t := range []emit.Target{emit.AVX2, emit.AVX512} {
		uniforms(t)
		wordsAt(t)
		wordsBelow(t)
		scan(t, t.Shared("scan"), 1)
		products(t)
		skip(t)
		placeInRectangle(t)
		placeInTriangle(t)
		split(t)
	}
	scan(emit.AVX512, "scanTwoAVX512", 2)
	listTiesAVX2()
	listTiesAVX512()
	spread(emit.AVX2)
	leadingBytes()
	uniformsNEON()
	scanNEON()
	productsNEON()
	Generate()
	neon.Write("../sampling")
}

// parts returns how many vectors a row of 64 bytes takes.
func parts(t emit.Target) int { return 64 / t.Bytes }
