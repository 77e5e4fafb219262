// Package quadrature integrates and bounds formulas on the unit interval and
// square, jumps and unbounded slopes included. It rounds explicitly, as a mean
// found here can scale the probabilities of edges.
package quadrature

import (
	"math"
	"slices"

	"simstudy/formula"
	"simstudy/internal/kernel"
)

// order is the number of Gauss–Legendre nodes in a panel.
const order = 8

// gaussNodes and gaussWeights are the Gauss–Legendre rule on [0, 1].
var gaussNodes, gaussWeights = func() (nodes, weights [order]float64) {
	roots := [...]float64{0.96028985649753623168, 0.79666647741362673959, 0.52553240991632898582, 0.18343464249564980494}
	masses := [...]float64{0.10122853629037625915, 0.22238103445337447054, 0.31370664587788728734, 0.36268378337836198297}
	for k, root := range roots {
		nodes[k], nodes[order-1-k] = (1-root)/2, (1+root)/2
		weights[k], weights[order-1-k] = masses[k]/2, masses[k]/2
	}
	return nodes, weights
}()

// A panel is an interval that carries one Gauss rule.
type panel struct{ lo, hi float64 }

func (p panel) width() float64 { return p.hi - p.lo }

func (p panel) middle() float64 { return float64((p.lo + p.hi) / 2) }

func (p panel) halves() (panel, panel) { return panel{p.lo, p.middle()}, panel{p.middle(), p.hi} }

func (p panel) interval() formula.Interval { return formula.Interval{Lo: p.lo, Hi: p.hi} }

func (p panel) rule() (nodes, weights [order]float64) {
	for k := range order {
		nodes[k], weights[k] = math.FMA(p.width(), gaussNodes[k], p.lo), p.width()*gaussWeights[k]
	}
	return nodes, weights
}

// lagrange returns at x the polynomials that are 1 at one of the panel's nodes and 0 at the others.
func (p panel) lagrange(x float64) (values [order]float64) {
	t := (x - p.lo) / p.width()
	for k, node := range gaussNodes {
		above, below := 1.0, 1.0
		for j, other := range gaussNodes {
			if j != k {
				above, below = above*(t-other), below*(node-other)
			}
		}
		values[k] = above / below
	}
	return values
}

// Rule is a quadrature rule together with a function's values at its nodes.
type Rule struct{ Nodes, Weights, Values []float64 }

// integral returns the integral of the function.
func (r *Rule) integral() float64 { return kernel.Dot(r.Weights, r.Values) }

// A line is a function f(u, v) as u runs, with v held.
type line struct {
	f *formula.Func
	v float64
}

// A piece is a panel with a line's values on it.
type piece struct {
	panel
	nodes, weights, values [order]float64
}

func (l line) on(p panel) *piece {
	result := &piece{panel: p}
	result.nodes, result.weights = p.rule()
	var held [order]float64
	kernel.Fill(held[:], l.v)
	l.f.Eval(result.values[:], result.nodes[:], held[:])
	return result
}

func (l line) bounds(p panel) formula.Interval { return l.f.Bounds(p.interval(), formula.Point(l.v)) }

// moments returns the integrals of the function and of its fourth power, the
// highest that a pattern takes.
func (p *piece) moments() (first, fourth float64) {
	for k, value := range p.values {
		square := float64(value * value)
		first, fourth = math.FMA(p.weights[k], value, first), math.FMA(p.weights[k], square*square, fourth)
	}
	return first, fourth
}

// Limits of subdivision: latent positions are 2⁻⁵² apart, and a function too
// wild for maxPieces gets the best rule of that size.
const (
	minWidth  = 0x1p-50
	maxPieces = 1 << 13
)

// split returns pieces of p on each of which the line is smooth and its rule is
// accurate, and the points at which it is rough.
func (l line) split(p panel) (pieces []*piece, rough []float64) {
	const tolerance = 1e-13
	whole := l.on(p)
	scale, scaleFourth := whole.moments()
	for queue := []*piece{whole}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		if parent.width() < minWidth || len(pieces)+len(queue) > maxPieces {
			pieces = append(pieces, parent)
			continue
		}
		bounds := l.bounds(parent.panel)
		a, b := parent.halves()
		if bounds.Rough {
			if at, ok := l.roughPoint(parent.panel); ok {
				a.hi, b.lo, rough = at.lo, at.hi, append(rough, at.middle())
			}
		}
		left, right := l.on(a), l.on(b)
		first, fourth := parent.moments()
		leftFirst, leftFourth := left.moments()
		rightFirst, rightFourth := right.moments()
		scale, scaleFourth = max(scale, leftFirst, rightFirst), max(scaleFourth, leftFourth, rightFourth)
		if !bounds.Rough && !parent.mayHidePeak(bounds) &&
			!(math.Abs(leftFirst+rightFirst-first) > tolerance*scale) &&
			!(math.Abs(leftFourth+rightFourth-fourth) > tolerance*scaleFourth) {
			pieces = append(pieces, left, right)
			continue
		}
		for _, child := range []*piece{left, right} {
			if child.width() > 0 {
				queue = append(queue, child)
			}
		}
	}
	return pieces, rough
}

// mayHidePeak reports whether the function could rise far above its values at the nodes.
func (p *piece) mayHidePeak(bounds formula.Interval) bool {
	top, bottom := slices.Max(p.values[:]), slices.Min(p.values[:])
	return p.width() > 0x1p-10 && bounds.Hi-top > 4*(top-bottom) && bounds.Hi-top > 1e-9*top
}

// roughPoint narrows a rough panel down to one jump or kink, if there really is one.
func (l line) roughPoint(p panel) (panel, bool) {
	for p.width() > minWidth/8 {
		a, b := p.halves()
		switch {
		case l.bounds(a).Rough:
			p = a
		case l.bounds(b).Rough:
			p = b
		default:
			around := panel{a.hi - minWidth/8, a.hi + minWidth/8}
			return panel{a.hi, a.hi}, l.bounds(around).Rough
		}
	}
	return p, true
}

func (l line) rule(p panel) *Rule {
	pieces, _ := l.split(p)
	rule := new(Rule)
	for _, piece := range pieces {
		rule.Nodes = append(rule.Nodes, piece.nodes[:]...)
		rule.Weights = append(rule.Weights, piece.weights[:]...)
		rule.Values = append(rule.Values, piece.values[:]...)
	}
	return rule
}

// Adapt returns a rule on [lo, hi] that integrates a function of u, and its
// powers up to the fourth, to about 12 digits.
func Adapt(f *formula.Func, lo, hi float64) *Rule { return line{f: f}.rule(panel{lo, hi}) }
