package neon

import (
	"fmt"
	"log"
	"slices"
)

// R is an integer register.
type R string

// constantBase points to the file's constants.
const constantBase R = "R25"

// NewR returns an integer register, which stays taken to the end of the function.
func NewR() R {
	const firstReserved, nextFree = 16, 19
	number := function.integers
	function.integers++
	if number >= firstReserved {
		number += nextFree - firstReserved
	}
	r := R(fmt.Sprint("R", number))
	if r == constantBase {
		log.Fatalf("%s needs too many integer registers", function.name)
	}
	return r
}

// V is a virtual vector register.
type V int

// NewV returns a new vector register.
func NewV() V {
	function.vectors++
	return function.vectors
}

// A span is a range of lines.
type span struct{ first, last int }

// allocate gives each virtual register the lowest real one that is free from its
// first mention to its last, or to the end of a loop that it was set before.
func allocate(lines []line, loops []span) map[V]int {
	lives := map[V]*span{}
	for at, l := range lines {
		for _, v := range l.vectors {
			if lives[v] == nil {
				lives[v] = &span{first: at}
			}
			lives[v].last = at
		}
	}
	for _, life := range lives {
		for _, loop := range loops {
			if life.first < loop.first && life.last >= loop.first {
				life.last = max(life.last, loop.last)
			}
		}
	}
	registers, busyUntil := map[V]int{}, make([]int, 32)
	for at, l := range lines {
		for _, v := range l.vectors {
			_, allocated := registers[v]
			if allocated {
				continue
			}
			free := slices.IndexFunc(busyUntil, func(last int) bool { return last <= at })
			if free < 0 {
				log.Fatalf("%s needs too many vector registers", function.name)
			}
			registers[v], busyUntil[free] = free, lives[v].last
		}
	}
	return registers
}
