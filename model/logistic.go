package model

import (
	"cmp"
	"context"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network"
)

// Logistic is the model in which the log odds of an edge are an intercept plus
// Coef times the pair's covariates. Give either Intercept or Density, from which
// the intercept is solved on the realised covariates.
type Logistic struct {
	Coef       []float64
	Intercept  *float64
	Covariates Covariates // nil for the [Gaussian] ones of Seed
	// Offset, if set, is a model with independent edges whose log odds are added.
	Offset Model
	// Redraw gives each graph covariates of its own, and makes the model [Redrawn].
	Redraw bool
	Adjust
}

// New returns the model on n nodes.
func (m Logistic) New(n int) (Model, error) {
	if err := cmp.Or(m.check(n), m.checkTerms(n), m.checkRedraw()); err != nil {
		return nil, err
	}
	m.Coef = slices.Clone(m.Coef)
	scale := m.scale()
	r := &regression{
		parameters: m, source: m.source(), columns: len(m.Coef), used: len(m.Coef),
	}
	for r.used > 0 && m.Coef[r.used-1] == 0 {
		r.used--
	}
	parameters := []string{numbers("coef", m.Coef...), "covariates=" + r.source}
	if m.Intercept != nil {
		parameters = append(parameters, numbers("intercept", *m.Intercept))
	}
	if m.Offset != nil {
		parameters = append(parameters, "offset=("+m.Offset.Key()+")")
	}
	result := &plain{
		n: n, key: m.key("logistic", n, parameters...), density: min(1, scale*m.roughDensity(n)),
		form: Form{
			Probabilities: func(ctx context.Context) (Probabilities, error) { return m.probabilities(ctx, n) },
			PlainBlocks:   kernel.Bit(r.used == 0 && m.Offset == nil), regression: r,
		},
	}
	if scale > 1 && !m.Cap { // no bound settles this, so look at every pair
		if err := m.checkScale(n); err != nil {
			return nil, err
		}
	}
	if m.Redraw {
		return &Redrawn{m.masked(result), m}, nil
	}
	return m.masked(result), nil
}

// source identifies the covariates, however many columns are taken.
func (m Logistic) source() string {
	switch {
	case m.Covariates != nil && m.Redraw:
		return m.Covariates.Key() + " redrawn"
	case m.Covariates != nil:
		return m.Covariates.Key()
	case m.Redraw:
		return redrawnKey
	default:
		return gaussianKey(m.Seed)
	}
}

func (m Logistic) checkTerms(n int) error {
	infinite := func(x float64) bool { return !isWeight(math.Abs(x)) }
	switch {
	case (m.Intercept == nil) == (m.Density == nil):
		return paramError("density", "give either density or intercept")
	case infinite(orOne(m.Intercept)):
		return paramError("intercept", "%g is not a finite number", *m.Intercept)
	case slices.ContainsFunc(m.Coef, infinite):
		return paramError("coef", "the coefficients must be finite numbers")
	case m.Covariates == nil:
		return nil
	case m.Covariates.N() != n:
		return paramError("covariates", "the covariates fix n at %d, but n is %d", m.Covariates.N(), n)
	case m.Covariates.Count() != len(m.Coef):
		return paramError("coef", "%s for %s; give one each, without the intercept",
			prose.Count(len(m.Coef), "coefficient"), prose.Count(m.Covariates.Count(), "covariate"))
	}
	return nil
}

func (m Logistic) checkScale(n int) error {
	p, err := m.probabilities(context.Background(), n)
	if err != nil {
		return err
	}
	p.scale = 1
	peak := 0.0
	if err := EachRow(context.Background(), p, func(_ int, row []float64) { peak = max(peak, slices.Max(row)) }); err != nil {
		return err
	}
	_, err = Adjust{Scale: m.Scale}.apply(unscaled{key: "coef", peak: peak})
	return err
}

// CovariatesFor returns the covariates of at least the first n nodes. It takes O(n) time.
func (m Logistic) CovariatesFor(n int) Covariates {
	if m.Covariates != nil {
		return m.Covariates
	}
	return m.gaussian(m.Seed, n)
}

// gaussian gives a node of a directed graph the same traits as a sender and as a receiver.
func (m Logistic) gaussian(seed uint64, n int) *Distances {
	x := Gaussian(seed, m.space(n).Nodes, len(m.Coef))
	if m.Kind == network.Directed {
		x.n, x.key = 2*x.n, x.key+" twice"
		for c, values := range x.values {
			x.values[c] = slices.Concat(values, values)
		}
	}
	return x
}

func (m Logistic) roughDensity(n int) float64 {
	if m.Density != nil {
		return *m.Density
	}
	if m.Offset != nil {
		return RoughDensity(m.Offset)
	}
	if m.Kind == network.Undirected {
		n = min(n, 512)
	}
	p := &logistic{x: m.CovariatesFor(n), intercept: *m.Intercept, coef: m.Coef, scale: 1}
	return p.sumsOver(somePairs(m.space(p.N()), 4096)).mean()
}

func (m Logistic) probabilities(ctx context.Context, n int) (p *logistic, err error) {
	p = &logistic{x: m.CovariatesFor(n), coef: m.Coef, scale: 1}
	if m.Offset != nil {
		if p.offset, err = m.Offset.Form().Probabilities(ctx); err != nil {
			return nil, err
		}
	}
	if m.Intercept != nil {
		p.intercept = *m.Intercept
	} else {
		err = p.solveIntercept(ctx, m.space(n), m.offsetKey(), *m.Density)
	}
	p.scale = m.scale()
	return p, err
}

func (m Logistic) offsetKey() string {
	if m.Offset == nil {
		return ""
	}
	return m.Offset.Key()
}

// SolveIntercept returns the intercept on n nodes, as given or as Density sets it.
func (m Logistic) SolveIntercept(ctx context.Context, n int) (float64, error) {
	p, err := m.probabilities(ctx, n)
	return p.intercept, err
}

// LogisticProbabilities returns the probabilities of a logistic model, which are
// [*Blocks] if the covariates have [NodeTypes]. It keeps coef.
func LogisticProbabilities(x Covariates, intercept float64, coef []float64) Probabilities {
	p := &logistic{x: x, intercept: intercept, coef: coef, scale: 1}
	if types := TypesOf(x); types != nil {
		return types.blocks(p)
	}
	return p
}

type logistic struct {
	x         Covariates
	intercept float64
	coef      []float64
	scale     float64
	offset    Probabilities // whose log odds are added, or nil
}

func (p *logistic) N() int { return p.x.N() }

// certainty keeps the log odds of an offset finite.
const certainty = 1e-13

// ceiling bounds the probabilities, closely if the covariates know their ranges and are few.
func (p *logistic) ceiling() float64 {
	const rounding = 1e-9
	x, ok := p.x.(interface {
		Range(c int) (low, high float64)
	})
	if !ok {
		return 1
	}
	logOdds := p.intercept + rounding
	if p.offset != nil {
		logOdds += kernel.LogitOf(min(max(CeilingOf(p.offset), certainty), 1-certainty))
	}
	for c, coef := range p.coef {
		low, high := x.Range(c)
		logOdds += max(float64(coef*low), float64(coef*high))
	}
	return min(1, float64(p.scale*kernel.LogisticOf(logOdds)))
}

// fill sets dst to probabilities, given a function that adds a multiple of a column to it. dst holds any offset.
func (p *logistic) fill(dst []float64, addColumn func(c int, coef float64)) {
	if p.offset == nil {
		kernel.Fill(dst, p.intercept)
	} else {
		for k, chance := range dst {
			dst[k] = min(max(chance, certainty), 1-certainty)
			dst[k] /= 1 - dst[k]
		}
		kernel.Log(dst, dst)
		kernel.Affine(dst, dst, 1, p.intercept)
	}
	for c, coef := range p.coef {
		if coef != 0 {
			addColumn(c, coef)
		}
	}
	kernel.Logistic(dst, dst)
	rescale(dst, p.scale)
}

// fillThrough is fill for columns that must be written out first.
func (p *logistic) fillThrough(dst []float64, write func(c int, column []float64)) {
	column := borrow(len(dst))
	defer column.release()
	p.fill(dst, func(c int, coef float64) {
		write(c, column.values)
		kernel.Axpy(coef, column.values, dst)
	})
}

func (p *logistic) Row(i int, dst []float64) {
	if p.offset != nil {
		p.offset.Row(i, dst)
	}
	if x, ok := p.x.(*Distances); ok {
		p.fill(dst, func(c int, coef float64) { kernel.AddDistance(dst, x.values[c], coef, x.values[c][i]) })
	} else {
		p.fillThrough(dst, func(c int, column []float64) { p.x.Row(c, i, column) })
	}
	if i < len(dst) {
		dst[i] = 0
	}
}

func (p *logistic) Pairs(pairs []network.Edge, dst []float64) {
	if p.offset != nil {
		p.offset.Pairs(pairs, dst)
	}
	p.fillThrough(dst[:len(pairs)], func(c int, column []float64) { p.x.Pairs(c, pairs, column) })
}

// Clustered implements [Clusterer].
func (p *logistic) Clustered(order []int32) Probabilities {
	x, ok := p.x.(*Distances)
	if !ok || len(p.coef) == 0 || p.offset != nil {
		return p
	}
	x.cluster(order, p.coef)
	return &logistic{x: x.reordered(order), intercept: p.intercept, coef: p.coef, scale: p.scale}
}
