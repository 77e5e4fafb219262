package fit

import (
	"context"
	"math"
	"slices"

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
	totals []float64   // the derivatives of A over all pairs, by term
	nodes  [][]float64 // the same for each node's pairs; nil if the series gives only a start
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
	const chunk = 256
	n, list, order := d.x.N(), e.terms.list, e.terms.order
	scratch, polynomials := d.newScratch(), logisticDerivatives(order)
	derivatives, monomials := make([][chunk]float64, order), make([][chunk]float64, len(list))
	kernel.Fill(monomials[0][:], 1)
	e.nodes = make([][]float64, len(list))
	for t := range e.nodes {
		e.nodes[t] = make([]float64, n)
	}
	var part batch
	for i := 0; i < n && ctx.Err() == nil; i++ {
		row := d.row(i, n, scratch)
		for from := 0; from < n; from += chunk {
			part = row.part(from, min(from+chunk, n), part.columns)
			size := len(part.counts)
			p := derivatives[0][:size]
			if predict(part, e.centre, p, p); i >= from && i < from+size {
				p[i-from] = 0
			}
			for m := 1; m < order; m++ {
				horner(derivatives[m][:size], polynomials[m], p)
			}
			for t, term := range list[1:] {
				monomial := monomials[term.covariates][:size]
				if term.covariates == t+1 {
					kernel.Mul(monomial, monomials[term.parent][:], part.columns[term.column])
				}
				e.nodes[t+1][i] += kernel.Dot(monomial, derivatives[term.degree-1][:])
			}
		}
	}
	for _, values := range e.nodes {
		e.totals = append(e.totals, kernel.Sum(values)/2)
	}
	return ctx.Err()
}

// logisticDerivatives returns the logistic function's first few derivatives, as
// polynomials in its value p, lowest power first.
func logisticDerivatives(count int) [][]float64 {
	polynomials := [][]float64{{0, 1}}
	for m := 1; m < count; m++ {
		next := make([]float64, m+2)
		for k, c := range polynomials[m-1] { // (pᵏ)′ = k·pᵏ − k·pᵏ⁺¹
			next[k] += float64(k) * c
			next[k+1] -= float64(k) * c
		}
		polynomials = append(polynomials, next)
	}
	return polynomials
}

func horner(dst, polynomial, x []float64) {
	kernel.Fill(dst, 0)
	for _, c := range slices.Backward(polynomial[1:]) {
		kernel.Affine(dst, dst, 1, c)
		kernel.Mul(dst, dst, x)
	}
}

// seriesFitter solves the expansion, for one goroutine.
type seriesFitter struct {
	*expansion
	newton       *newton
	delta, theta []float64
	powers       []float64     // by term, δ to its exponents over their factorials
	first        [][]float64   // the series of A's first derivatives
	second       [][][]float64 // and of its second
}

func (e *expansion) newFitter() *seriesFitter {
	size := len(e.centre)
	f := &seriesFitter{
		expansion: e, newton: newNewton(size), delta: make([]float64, size), theta: make([]float64, size),
		powers: make([]float64, len(e.totals)), second: make([][][]float64, size),
	}
	for c := range size {
		f.first = append(f.first, derivative(e.terms, e.totals, c))
		for other := range c + 1 {
			f.second[c] = append(f.second[c], derivative(e.terms, f.first[c], other))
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
		if distance := f.bound.distance(f.delta); !(distance*f.bound.leverage < 3) {
			break
		} else if length < 1e-13 {
			copy(f.theta, f.centre)
			kernel.Axpy(1, f.delta, f.theta)
			return f.theta, f.nodes != nil && f.bound.errorInZ(f.terms.order, distance) < seriesTolerance
		}
	}
	return f.centre, false
}

// degrees sets the degrees' moments at the last fit, from no more terms than it needs.
func (f *seriesFitter) degrees(m *model.DegreeMoments) {
	m.Reset(len(f.nodes[0]))
	f.terms.evaluate(f.powers, f.delta)
	order := f.bound.lowestOrder(f.terms.order, f.bound.distance(f.delta), negligible)
	var derivatives [5]float64 // of A over all pairs, in the intercept
	for t, term := range f.terms.list[:termCount(len(f.delta), order)] {
		// Each derivative in the intercept moves the coefficient to a lower term.
		for k, lower := 1, t; k <= min(4, term.exponents[0]); k++ {
			lower = f.terms.list[lower].lowered
			derivatives[k] += f.powers[lower] * f.totals[t]
			switch k {
			case 1:
				kernel.Axpy(f.powers[lower], f.nodes[t], m.Mean)
			case 2:
				kernel.Axpy(f.powers[lower], f.nodes[t], m.Variance)
			}
		}
	}
	m.SumSquares = (derivatives[2] - derivatives[4]) / 6 // with s = p(1 − p), these are s and s − 6s²
}
