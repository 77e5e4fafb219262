package model

import (
	"fmt"
	"math"
	"slices"

	"simstudy/network"
)

// Covariates are columns of numbers, with one value for each pair of nodes.
type Covariates interface {
	// N returns the number of nodes.
	N() int
	// Count returns the number of columns.
	Count() int
	// Key identifies the values.
	Key() string
	// Row sets dst[j] to column c of the pair (i, j), for j < len(dst) ≤ N.
	// The value for j = i is any finite number.
	Row(c, i int, dst []float64)
	// Pairs sets dst[k] to column c of pairs[k].
	Pairs(c int, pairs []network.Edge, dst []float64)
}

type pairCovariates struct {
	n       int
	columns [][]float64
	key     string
}

// NewPairCovariates returns stored covariates, and keeps the columns. A column
// holds the pair (i, j), for j < i, at index i(i−1)/2 + j.
func NewPairCovariates(n int, columns [][]float64) (Covariates, error) {
	for c, column := range columns {
		if len(column) != network.PairIndex(n, 0) {
			return nil, fmt.Errorf("covariate %d has %d values, but %d nodes have %d pairs", c+1, len(column), n, network.PairIndex(n, 0))
		}
		if slices.ContainsFunc(column, func(x float64) bool { return !isWeight(math.Abs(x)) }) {
			return nil, fmt.Errorf("covariate %d has a value that is not a finite number", c+1)
		}
	}
	return &pairCovariates{n, columns, digest(columns...)}, nil
}

func (x *pairCovariates) N() int                      { return x.n }
func (x *pairCovariates) Count() int                  { return len(x.columns) }
func (x *pairCovariates) Key() string                 { return x.key }
func (x *pairCovariates) Row(c, i int, dst []float64) { triangle(x.columns[c]).row(i, dst) }

func (x *pairCovariates) Pairs(c int, pairs []network.Edge, dst []float64) {
	triangle(x.columns[c]).pairs(pairs, dst)
}
