// Package kernel holds the vector loops. Each has a plain Go twin that gives the
// same bits, so that no result depends on the processor: all round explicitly,
// use fused multiply-adds where they say so, and sum in a fixed order.
//
// The assembly is generated: run "go generate" here after changing _generate.
package kernel

import (
	"os"
	"runtime"

	"golang.org/x/sys/cpu"
)

// InstructionSet is a family of kernels. AVX512 includes AVX2. An assembly
// function whose name ends in Vector exists for both AVX2 and NEON.
type InstructionSet int

// The instruction sets.
const (
	Plain InstructionSet = iota
	NEON
	AVX2
	AVX512
)

// String returns the name that SIMSTUDY_KERNEL takes.
func (s InstructionSet) String() string { return [...]string{"go", "neon", "avx2", "avx512"}[s] }

// Level is the instruction set in use: the best of [Levels], unless the variable
// SIMSTUDY_KERNEL names a lower one. Only tests change it.
var Level = func() InstructionSet {
	levels := Levels()
	for _, level := range levels {
		if level.String() == os.Getenv("SIMSTUDY_KERNEL") {
			return level
		}
	}
	return levels[len(levels)-1]
}()

// Levels returns the instruction sets that this processor has, slowest first.
func Levels() []InstructionSet {
	x := cpu.X86
	switch {
	case runtime.GOARCH == "arm64":
		return []InstructionSet{Plain, NEON}
	case !x.HasAVX2 || !x.HasFMA || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return []InstructionSet{Plain}
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasAVX512CD:
		return []InstructionSet{Plain, AVX2}
	default:
		return []InstructionSet{Plain, AVX2, AVX512}
	}
}
