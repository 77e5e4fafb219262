package verdict

import (
	"math"

	"simstudy/internal/prose"
)

// Coefficient is one term of a logistic fit, in log odds.
type Coefficient struct {
	Name     string
	Estimate float64
	// SE is the standard error if the model is true. It is NaN for a column that
	// earlier ones explain, and +Inf if the estimate stands for an infinite one.
	SE float64
}

// Coefficients returns those of a logistic fit, the intercept first, and nil for any other.
func (f *Fitted) Coefficients() []Coefficient {
	if f.Logistic == nil {
		return nil
	}
	all := []Coefficient{{"intercept", f.Logistic.Intercept, f.Logistic.InterceptSE}}
	for c, name := range f.Covariates.Names() {
		all = append(all, Coefficient{name, f.Logistic.Coef[c], f.Logistic.SE[c]})
	}
	return all
}

// Remark says why the coefficient has no standard error, if it has none.
func (c Coefficient) Remark() string {
	switch {
	case math.IsNaN(c.SE):
		return "explained by earlier columns"
	case math.IsInf(c.SE, 1):
		return "no finite estimate"
	default:
		return ""
	}
}

// noticeInfinite tells of the coefficients that have no finite estimate.
func noticeInfinite(coefficients []Coefficient) []string {
	var names []string
	for _, c := range coefficients {
		if math.IsInf(c.SE, 1) {
			names = append(names, prose.Printable(c.Name))
		}
	}
	if names == nil {
		return nil
	}
	return []string{"some kinds of pair are never linked, or always, so there is no finite estimate of " + fewOf(names, "other") +
		"; the fitted probabilities and the tests are sound"}
}

// fewOf lists the first few items, and counts the others.
func fewOf(items []string, rest string) string {
	if len(items) > mostNamed+1 {
		items = append(items[:mostNamed:mostNamed], prose.Count(len(items)-mostNamed, rest))
	}
	return prose.List(items, "and")
}
