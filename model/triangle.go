package model

import (
	"simstudy/network"
)

// Pairs returns the number of pairs among n nodes.
func Pairs(n int) float64 { return float64(n * (n - 1) / 2) }

// triangle is a symmetric matrix with a zero diagonal, stored by [network.PairIndex].
type triangle []float64

func (t triangle) row(i int, dst []float64) {
	copy(dst, t[network.PairIndex(i, 0):network.PairIndex(i, 0)+i])
	if i < len(dst) {
		dst[i] = 0
	}
	for j := i + 1; j < len(dst); j++ {
		dst[j] = t[network.PairIndex(j, i)]
	}
}

func (t triangle) pairs(pairs []network.Edge, dst []float64) {
	for k, e := range pairs {
		dst[k] = t[network.PairIndex(e.From, e.To)]
	}
}
