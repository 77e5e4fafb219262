package fit

import (
	"context"
	"math"
	"slices"
	"sync"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// A pairDesign is the design matrix of a regression on pairs: a column of ones,
// then those covariates that are linearly independent, each less its mean.
type pairDesign struct {
	x       model.Covariates
	kept    []int                 // the covariates in use
	means   []float64             // by covariate
	spreads []float64             // their standard deviations
	batches []batch               // the stored rows; nil if they are made as needed
	below   func() []network.Bits // the rankings, made on first use
}

// A batch is some rows of the design.
type batch struct {
	columns [][]float64
	counts  []float64 // how many pairs each row stands for
}

const (
	batchRows      = 512
	maxStoredBytes = 4 << 20
	maxDistinct    = 1 << 16
)

func (d *pairDesign) size() int { return len(d.kept) + 1 }

func newPairDesign(ctx context.Context, x model.Covariates) (*pairDesign, error) {
	d := &pairDesign{x: x, means: make([]float64, x.Count())}
	d.below = sync.OnceValue(d.rankings)
	for c := range x.Count() {
		d.kept = append(d.kept, c)
	}
	pairs := model.Pairs(x.N())
	if err := d.store(ctx); err != nil {
		return nil, err
	}
	sums := make([]float64, d.size())
	if err := d.eachBatch(ctx, nil, func(b batch) { addSums(sums, b.columns, b.counts) }); err != nil {
		return nil, err
	}
	kernel.Affine(d.means, sums[1:], 1/pairs, 0)
	for _, b := range d.batches {
		for c, mean := range d.means {
			kernel.Affine(b.columns[c+1], b.columns[c+1], 1, -mean)
		}
	}
	return d, d.dropDependent(ctx)
}

// part returns some of the batch's rows, reusing the memory of columns.
func (b batch) part(from, to int, columns [][]float64) batch {
	columns = columns[:0]
	for _, column := range b.columns {
		columns = append(columns, column[from:to])
	}
	return batch{columns, b.counts[from:to]}
}

func (d *pairDesign) newScratch() *batch {
	b := &batch{columns: make([][]float64, d.size())}
	for c := range b.columns {
		b.columns[c] = make([]float64, d.x.N())
	}
	b.counts = b.columns[0]
	kernel.Fill(b.counts, 1)
	return b
}

// row writes the pairs (i, j), for j below length, into scratch and returns them.
func (d *pairDesign) row(i, length int, scratch *batch) batch {
	for c := range scratch.columns {
		scratch.columns[c] = scratch.columns[c][:length]
	}
	for k, c := range d.kept {
		d.x.Row(c, i, scratch.columns[k+1])
		kernel.Affine(scratch.columns[k+1], scratch.columns[k+1], 1, -d.means[c])
	}
	return batch{scratch.columns, scratch.counts[:length]}
}

// eachBatch visits every row of the design, in batches of at most batchRows. scratch may be nil.
func (d *pairDesign) eachBatch(ctx context.Context, scratch *batch, visit func(b batch)) error {
	for _, b := range d.batches {
		visit(b)
	}
	if d.batches == nil && scratch == nil {
		scratch = d.newScratch()
	}
	var part batch
	for i := 1; d.batches == nil && i < d.x.N() && ctx.Err() == nil; i++ {
		row := d.row(i, i, scratch)
		for from := 0; from < i; from += batchRows {
			part = row.part(from, min(from+batchRows, i), part.columns)
			visit(part)
		}
	}
	return ctx.Err()
}

// addSums adds to sums the weighted sum of each column.
func addSums(sums []float64, columns [][]float64, weights []float64) {
	for c, column := range columns {
		sums[c] += kernel.Dot(column, weights)
	}
}

// addProducts adds to the lower triangle of gram the weighted products of the columns, of which the first is all ones.
func addProducts(gram, columns [][]float64, weights, scratch []float64) {
	gram[0][0] += kernel.Sum(weights)
	for c := 1; c < len(columns); c++ {
		kernel.Mul(scratch[:len(weights)], weights, columns[c])
		addSums(gram[c], columns[:c+1], scratch)
	}
}

// dropDependent leaves out the covariates that earlier columns explain.
func (d *pairDesign) dropDependent(ctx context.Context) error {
	gram, scratch := squareMatrix(d.size()), make([]float64, batchRows)
	if err := d.eachBatch(ctx, nil, func(b batch) { addProducts(gram, b.columns, b.counts, scratch) }); err != nil {
		return err
	}
	factor := squareMatrix(d.size())
	cholesky(factor, gram, 1e-10)
	for c := range d.x.Count() {
		d.spreads = append(d.spreads, math.Sqrt(gram[c+1][c+1]/gram[0][0]))
	}
	for c := d.size() - 1; c > 0; c-- {
		if factor[c][c] == 0 {
			d.kept = slices.Delete(d.kept, c-1, c)
			for k := range d.batches {
				d.batches[k].columns = slices.Delete(d.batches[k].columns, c, c+1)
			}
		}
	}
	return nil
}

// coefficients translates the design's parameters into those of the covariates.
func (d *pairDesign) coefficients(theta []float64) (intercept float64, coef []float64) {
	coef = make([]float64, d.x.Count())
	for k, c := range d.kept {
		coef[c] = theta[k+1]
	}
	return theta[0] - kernel.Dot(coef, d.means), coef
}

// expectedSums sets sums to the mean, under p, of the columns' sums over the edges.
func (d *pairDesign) expectedSums(ctx context.Context, p model.Probabilities, sums []float64) error {
	clear(sums)
	scratch := d.newScratch()
	return model.EachRow(ctx, p, func(i int, probs []float64) { addSums(sums, d.row(i, i, scratch).columns, probs) })
}
