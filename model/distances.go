package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

// Distances are covariates of the form |xᵢ − xⱼ|, which take O(n) memory.
type Distances struct {
	n      int
	values [][]float64 // of the nodes, by column
	key    string
}

// Gaussian returns the covariates of Ouadah, Robin and Latouche (2020): √π/2
// times the distance between standard normal values at the two ends, so that
// the mean is 1. A node's value depends only on the seed, its number and the
// column, so a larger graph extends a smaller one and power is smooth in n.
func Gaussian(seed uint64, n, count int) *Distances {
	x := &Distances{n: n, key: fmt.Sprintf("%s n=%d count=%d", gaussianKey(seed), n, count)}
	for c := range count {
		values := make([]float64, n)
		FillNormal(values, stream.New(seed, "covariates").Child(uint64(c)), math.SqrtPi/2)
		x.values = append(x.values, values)
	}
	return x
}

// FillNormal sets dst to the first normal values of a stream, with mean 0, by
// Marsaglia's polar method. They are the same on every processor.
func FillNormal(dst []float64, key stream.Key, sd float64) {
	for word := uint64(0); len(dst) > 0; word += 2 {
		a, b := math.FMA(2, key.Uniform(word), -1), math.FMA(2, key.Uniform(word+1), -1)
		square := math.FMA(a, a, b*b)
		if square > 0 && square < 1 {
			stretch := math.Sqrt(-2*kernel.LogOf(square)/square) * sd
			dst = dst[copy(dst, []float64{a * stretch, b * stretch}):]
		}
	}
}

func gaussianKey(seed uint64) string { return fmt.Sprintf("gaussian(seed=%d)", seed) }

// N implements [Covariates].
func (x *Distances) N() int { return x.n }

// Count implements [Covariates].
func (x *Distances) Count() int { return len(x.values) }

// Key implements [Covariates].
func (x *Distances) Key() string { return x.key }

// Nodes returns the nodes' values in column c. Do not change them.
func (x *Distances) Nodes(c int) []float64 { return x.values[c] }

// Range returns bounds on column c.
func (x *Distances) Range(c int) (low, high float64) {
	return 0, slices.Max(x.values[c]) - slices.Min(x.values[c])
}

// Row implements [Covariates].
func (x *Distances) Row(c, i int, dst []float64) {
	clear(dst)
	kernel.AddDistance(dst, x.values[c], 1, x.values[c][i])
}

// Pairs implements [Covariates].
func (x *Distances) Pairs(c int, pairs []network.Edge, dst []float64) {
	values, dst := x.values[c], dst[:len(pairs)]
	for k, e := range pairs {
		dst[k] = math.Abs(values[e.From] - values[e.To])
	}
}

// cluster orders nodes as the leaves of a k-d tree, so that runs whose length
// is a power of two are close together in the weighted columns.
func (x *Distances) cluster(nodes []int32, weights []float64) {
	if len(nodes) <= 2 {
		return
	}
	var widest []float64
	width := -1.0
	for c, values := range x.values {
		low, high := math.Inf(1), math.Inf(-1)
		for _, i := range nodes {
			low, high = min(low, values[i]), max(high, values[i])
		}
		if w := math.Abs(weights[c]) * (high - low); w > width {
			widest, width = values, w
		}
	}
	slices.SortFunc(nodes, func(i, j int32) int { return cmp.Or(cmp.Compare(widest[i], widest[j]), cmp.Compare(i, j)) })
	half := 1
	for 2*half < len(nodes) {
		half *= 2
	}
	x.cluster(nodes[:half], weights)
	x.cluster(nodes[half:], weights)
}

// reordered returns the covariates in which node i is x's node order[i].
func (x *Distances) reordered(order []int32) *Distances {
	result := &Distances{n: x.n, key: x.key + " order=" + digest(order)}
	for _, values := range x.values {
		column := make([]float64, x.n)
		for i, node := range order {
			column[i] = values[node]
		}
		result.values = append(result.values, column)
	}
	return result
}
