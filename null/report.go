package null

import (
	"io"
	"math"

	"simstudy/covariate"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
)

// Report is what people, and designs, are told of one fit. Every field is optional.
type Report struct {
	Words string      // in place of [Description.Words]
	Model model.Model // as a design would build it

	Coefficients []Coefficient      // of a regression, the intercept first
	Covariates   *covariate.Columns // of those coefficients

	// WriteKeys writes the model as a design's truth or h0. tablePath leads from that file to the Table, or is empty.
	WriteKeys func(y *YAML, tablePath string)
	Table     *Table
}

// Table is a CSV file that goes with a fitted model.
type Table struct {
	Needed     bool    // the model's keys refer to it
	LeastBytes float64 // of the file
	Write      func(w io.Writer, nodes *netfile.Nodes) error
}

// Coefficient is one term of a logistic fit, in log odds.
type Coefficient struct {
	Name     string
	Estimate float64
	// SE is the standard error if the model is true. It is NaN for a column that
	// earlier ones explain, and +Inf if the estimate stands for an infinite one.
	SE float64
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

// Notices tells of the coefficients that have no finite estimate.
func (r *Report) Notices() []string {
	var names []string
	for _, c := range r.Coefficients {
		if math.IsInf(c.SE, 1) {
			names = append(names, prose.Printable(c.Name))
		}
	}
	if names == nil {
		return nil
	}
	return []string{"some kinds of pair are never linked, or always, so there is no finite estimate of " + prose.FewOf(names, 3, "other") +
		"; the fitted probabilities and the tests are sound"}
}
