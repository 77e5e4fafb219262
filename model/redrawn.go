package model

import (
	"context"
	"slices"
)

// Redrawn is a [Logistic] model in which each graph has covariates of its own.
// They follow from a seed, so a truth and an h0 can share them.
type Redrawn struct {
	example    *plain // at one seed; it has the key, form and density of all
	parameters Logistic
}

// Redrawable covariates can be drawn again.
type Redrawable interface {
	Covariates
	// Redraw returns the covariates of a seed.
	Redraw(seed uint64) Covariates
}

// redrawnKey stands for Gaussian covariates of any seed.
const redrawnKey = "gaussian(redrawn)"

func (m Logistic) checkRedraw() error {
	_, redrawable := m.Covariates.(Redrawable)
	switch {
	case !m.Redraw:
		return nil
	case m.Covariates != nil && !redrawable:
		return paramError("traits", "given covariates cannot be redrawn; leave out traits, or covariates")
	case m.Reciprocity > 0:
		return paramError("reciprocity", "it does not go with redrawn traits; use traits: fixed")
	case orOne(m.Scale) > 1 && !m.Cap:
		return paramError("scale", "with redrawn traits it could take a probability above 1; raise the density instead")
	}
	return nil
}

// N implements [Model].
func (m *Redrawn) N() int { return m.example.n }

// Key implements [Model].
func (m *Redrawn) Key() string { return m.example.key }

// Density implements [Model].
func (m *Redrawn) Density() float64 { return m.example.density }

// Form implements [Model].
func (m *Redrawn) Form() Form {
	form := m.example.form
	form.Probabilities, form.Redrawn = nil, m
	return form
}

// Covariates returns those of a seed.
func (m *Redrawn) Covariates(seed uint64) Covariates {
	if x, ok := m.parameters.Covariates.(Redrawable); ok {
		return x.Redraw(seed)
	}
	return m.parameters.gaussian(seed, m.N())
}

// Given returns the probabilities under the covariates of a seed. It takes O(n²)
// time if the intercept must be solved from a density.
func (m *Redrawn) Given(ctx context.Context, seed uint64) (Probabilities, error) {
	fixed := m.parameters
	fixed.Covariates = m.Covariates(seed)
	p, err := fixed.probabilities(ctx, m.N())
	if err != nil {
		return nil, err
	}
	return Within(SpaceOf(m), fixed.mask(p)), nil
}

// The ways in which a model's node traits vary.
const (
	FixedTraits   = "fixed"   // the study's seed draws them once
	RedrawnTraits = "redrawn" // each graph has its own
)

// TraitsOf returns how the random node traits of m vary, or "" if it has none.
func TraitsOf(m Model) string {
	form := m.Form()
	switch {
	case form.Redrawn != nil:
		return RedrawnTraits
	case form.regression != nil && form.regression.parameters.Covariates == nil && form.regression.columns > 0:
		return FixedTraits
	default:
		return ""
	}
}

// CeilingOf returns a number that no probability of p exceeds.
func CeilingOf(p Probabilities) float64 {
	switch p := p.(type) {
	case *mask:
		return CeilingOf(p.whole)
	case *across:
		return CeilingOf(p.whole)
	case *logistic:
		return p.ceiling()
	case *Blocks:
		return slices.Max(slices.Concat(p.Probs...))
	default:
		return 1
	}
}
