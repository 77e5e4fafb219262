package fit

import (
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
)

// An expansion is the Taylor series, about a centre, of A = Σ log(1 + e^η) over
// the pairs of each node. A's first derivatives give the score and the expected
// degrees, and its second the information and the degrees' variances. So once it
// is built, a fit near the centre needs no pass over the pairs.
type expansion struct {
	centre []float64
	terms  *terms
	totals []float64 // the derivatives of A over all pairs, by term
	nodes  []float64 // the same for each node's pairs; nil if the series gives only a start
	width  int       // of a node's row
	bound  *remainderBound
}

const (
	maxExpandedColumns = 4
	startOrder         = 9 // of a series that gives only a start
)

// expand returns the expansion of the lowest order that will do for nearly all
// graphs, or nil if there is none. information is that at the centre.
func expand(ctx context.Context, d *pairDesign, centre []float64, information [][]float64) (*expansion, error) {
	n := d.x.N()
	if len(d.kept) > maxExpandedColumns || n < 64 {
		return nil, nil
	}
	bound, err := newRemainderBound(ctx, d, centre, information)
	if bound == nil || err != nil {
		return nil, err
	}
	// Fits lie about √size standard errors from the centre, and rarely 2.5 more.
	typical := math.Sqrt(float64(d.size()))
	order := bound.lowestOrder(maxOrder, typical+2.5, seriesTolerance)
	size := termCount(d.size(), order)
	useful := bound.errorInZ(order, typical) < seriesTolerance && size < 8*n && 8*size*n < 256<<20
	if !useful {
		order = startOrder
	}
	e := &expansion{centre: centre, terms: newTerms(d.size(), order), bound: bound}
	err = e.differentiate(ctx, d)
	if !useful {
		e.nodes = nil
	}
	return e, err
}

// differentiate fills in the derivatives. That of A for a term of degree m is the
// sum of the logistic function's derivative m − 1 times the term's covariates.
func (e *expansion) differentiate(ctx context.Context, d *pairDesign) error {
	const chunk, stride = 128, 136 // rows of monomials stay in the first cache, and spread over it
	n, ts := d.x.N(), e.terms
	scratch, polynomials := d.newScratch(), logisticDerivatives(ts.order)
	monomials, sums := make([]float64, roundUp(len(ts.monomials))*stride), make([][]float64, ts.order+ts.order%2)
	for m := range sums { // two derivatives share a pass over the monomials
		last := min(m|1, ts.order-1)
		sums[m] = make([]float64, roundUp(ts.starts[last+2]-ts.starts[last+1]))
	}
	kernel.Fill(monomials[:chunk], 1)
	e.width = roundUp(len(ts.list))
	e.nodes, e.totals = make([]float64, roundUp(n)*e.width), make([]float64, len(ts.list))
	var part batch
	var p [chunk]float64
	var derivatives [2][chunk]float64
	for i := 0; i < n && ctx.Err() == nil; i++ {
		row := d.row(i, n, scratch)
		for from := 0; from < n; from += chunk {
			part = row.part(from, min(from+chunk, n), part.columns)
			size := len(part.counts)
			clear(p[size:]) // every derivative is 0 where p is
			predict(part, e.centre, p[:size], p[:size])
			if i >= from && i < from+size {
				p[i-from] = 0
			}
			for k, monomial := range ts.monomials[1:] {
				kernel.Mul(monomials[(k+1)*stride:][:size], monomials[monomial.parent*stride:], part.columns[monomial.column])
			}
			for m, polynomial := range polynomials {
				kernel.Polynomial(derivatives[m%2][:roundUp(size)], p[:], polynomial)
				if m%2 == 1 || m == ts.order-1 {
					kernel.AddDots(sums[m&^1], sums[m|1], derivatives[0][:roundUp(size)], derivatives[1][:], monomials, stride)
				}
			}
		}
		node := e.nodes[i*e.width:][:len(ts.list)]
		for m, sum := range sums[:ts.order] {
			copy(node[ts.starts[m+1]:ts.starts[m+2]], sum)
			clear(sum)
		}
		kernel.Axpy(0.5, node, e.totals)
	}
	return ctx.Err()
}

// roundUp returns the next size that [kernel.AddDots] takes whole.
func roundUp(size int) int { return (size + 7) &^ 7 }

// logisticDerivatives returns the logistic function's first few derivatives, as
// polynomials in its value p, highest power first.
func logisticDerivatives(count int) [][]float64 {
	polynomials := [][]float64{{1, 0}}
	for m := 1; m < count; m++ {
		next := make([]float64, m+2)
		for k, c := range polynomials[m-1] { // (pʲ)′ = j·pʲ − j·pʲ⁺¹
			next[k+1] += float64(m-k) * c
			next[k] -= float64(m-k) * c
		}
		polynomials = append(polynomials, next)
	}
	return polynomials
}

// seriesFitter solves the expansion, for one goroutine.
type seriesFitter struct {
	*expansion
	newton       *newton
	delta, theta []float64
	powers       []float64     // by term, δ to its exponents over their factorials
	first        [][]float64   // the series of A's first derivatives
	second       [][][]float64 // and of its second
	weights      [4][]float64  // of the terms, in A's first four derivatives in the intercept
}

func (e *expansion) newFitter() *seriesFitter {
	size := len(e.centre)
	f := &seriesFitter{
		expansion: e, newton: newNewton(size), delta: make([]float64, size), theta: make([]float64, size),
		powers: make([]float64, len(e.totals)), second: make([][][]float64, size),
	}
	for c := range size {
		f.first = append(f.first, e.terms.derivative(e.totals, c))
		for other := range c + 1 {
			f.second[c] = append(f.second[c], e.terms.derivative(f.first[c], other))
		}
	}
	return f
}

// solve returns the series' fit, and whether the remainder is too small to matter. If it
// is not, the fit is a start for the exact one, or the centre if the series fails.
func (f *seriesFitter) solve(target []float64) (theta []float64, accurate bool) {
	clear(f.delta)
	for range 12 {
		f.terms.evaluate(f.powers, f.delta)
		for c, series := range f.first {
			f.newton.mean[c] = kernel.Dot(series, f.powers)
			for other, series := range f.second[c] {
				f.newton.information[c][other] = kernel.Dot(series, f.powers)
			}
		}
		length := f.newton.findStep(target)
		kernel.Axpy(1, f.newton.step, f.delta)
		distance := f.bound.distance(f.delta)
		if !(distance*f.bound.leverage < 3) {
			break
		}
		if length < 1e-13 {
			copy(f.theta, f.centre)
			kernel.Axpy(1, f.delta, f.theta)
			return f.theta, f.nodes != nil && f.bound.errorInZ(f.terms.order, distance) < seriesTolerance
		}
	}
	return f.centre, false
}

// degrees sets the degrees' moments at the last fit, from no more terms than it needs.
func (f *seriesFitter) degrees(m *model.DegreeMoments, n int) {
	f.terms.evaluate(f.powers, f.delta)
	used := f.terms.starts[1+f.bound.lowestOrder(f.terms.order, f.bound.distance(f.delta), negligible)]
	// A derivative in the intercept gives each term the value of its parent.
	values := f.powers
	for k := range f.weights {
		f.weights[k] = buffer.Zeroed(f.weights[k], roundUp(used))
		for t, raised := range f.terms.raised[0] {
			if raised < used {
				f.weights[k][raised] = values[t]
			}
		}
		values = f.weights[k]
	}
	m.Reset(roundUp(n))
	kernel.AddDots(m.Mean, m.Variance, f.weights[0], f.weights[1], f.nodes, f.width)
	m.Mean, m.Variance = m.Mean[:n], m.Variance[:n]
	// With s = p(1 − p), the second and fourth derivatives are s and s − 6s².
	m.SumSquares = (kernel.Dot(f.totals[:used], f.weights[1]) - kernel.Dot(f.totals[:used], f.weights[3])) / 6
}
