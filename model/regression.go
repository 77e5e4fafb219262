package model

import "errors"

// regression describes the covariates of a logistic model.
type regression struct {
	parameters Logistic
	source     string // identifies them, however many columns are taken
	columns    int
	used       int // the columns up to the last that has an effect
}

// plainRegression returns what describes a logistic model, or why m is none.
func plainRegression(m Model) (*regression, error) {
	r := m.Form().regression
	switch {
	case r == nil:
		return nil, errors.New("the model is not logistic")
	case orOne(r.parameters.Scale) != 1 || orOne(r.parameters.Keep) != 1:
		return nil, errors.New("with scale or keep the model is no longer logistic")
	default:
		return r, nil
	}
}

// LogisticOf returns the parameters of m, or why it is not logistic.
func LogisticOf(m Model) (Logistic, error) {
	r, err := plainRegression(m)
	if err != nil {
		return Logistic{}, err
	}
	return r.parameters, nil
}

// Nested reports whether m is a logistic model that needs no covariates but those of family.
func Nested(m, family Model) bool {
	inner, innerErr := plainRegression(m)
	outer, outerErr := plainRegression(family)
	return innerErr == nil && outerErr == nil && inner.source == outer.source && inner.used <= outer.columns &&
		inner.parameters.Offset == nil && orOne(inner.parameters.Seen) == 1
}

// CovariatesOf returns those of a logistic model, for a graph with this seed of its traits, or else nil.
func CovariatesOf(m Model, seed uint64) Covariates {
	form := m.Form()
	switch {
	case form.Redrawn != nil:
		return form.Redrawn.Covariates(seed)
	case form.regression != nil:
		return form.regression.parameters.CovariatesFor(m.N())
	default:
		return nil
	}
}
