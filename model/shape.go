package model

import (
	"errors"
	"slices"

	"simstudy/formula"
)

// Shape is what is known of a model's probabilities before its set-up.
type Shape struct {
	Blocks    int     // the number of blocks, or 0 if nodes have no labels
	Blockwise bool    // probabilities depend on the labels alone, as in [Blocks]
	Kept      float64 // the share of pairs that Keep leaves
	// PlainBlocks is the size of a block model without degree factors that is
	// known to have the same law: 1 if all pairs are alike, and 0 if there is none.
	PlainBlocks int
}

// ShapeOf returns the shape of m.
func ShapeOf(m Model) Shape {
	switch m := m.(type) {
	case *independent:
		return m.shape
	case *Redrawn:
		return m.example.shape
	case *Graphon:
		return Shape{Blocks: len(m.proportions), Blockwise: m.phi == nil && m.degree == nil, Kept: 1, PlainBlocks: m.plainBlocks}
	default:
		return Shape{Kept: 1}
	}
}

// plainBlocksOf returns [Shape.PlainBlocks] for a block model.
func plainBlocksOf(probs [][]float64, degree *formula.Func) int {
	switch all := slices.Concat(probs...); {
	case degree != nil && !degree.Flat():
		return 0
	case slices.Min(all) == slices.Max(all):
		return 1
	default:
		return len(probs)
	}
}

// BlockCount returns the number of blocks of m, or 0 if its nodes have no labels.
func BlockCount(m Model) int { return ShapeOf(m).Blocks }

// Labels returns the nodes' blocks, or nil unless m fixes them.
func Labels(m Model) []int32 {
	if m, ok := m.(*independent); ok && m.labels != nil {
		return m.labels()
	}
	return nil
}

// regressionOf returns what describes a logistic model, and nil for any other.
func regressionOf(m Model) *regression {
	switch m := m.(type) {
	case *independent:
		return m.regression
	case *Redrawn:
		return m.example.regression
	default:
		return nil
	}
}

// CovariateCount returns the number of covariates of m, or why it is not logistic.
func CovariateCount(m Model) (int, error) {
	r := regressionOf(m)
	switch {
	case r == nil:
		return 0, errors.New("the model is not logistic")
	case orOne(r.parameters.Scale) != 1 || orOne(r.parameters.Keep) != 1:
		return 0, errors.New("with scale or keep the model is no longer logistic")
	default:
		return r.columns, nil
	}
}

// CovariatesOf returns the covariates of a logistic model that is not [*Redrawn]. It takes O(n) time.
func CovariatesOf(m Model) (Covariates, error) {
	if _, err := CovariateCount(m); err != nil {
		return nil, err
	}
	return regressionOf(m).parameters.covariates(m.N()), nil
}

// TypeCount returns the number of [NodeTypes] in the covariates of a logistic model, or 0 if they have none.
func TypeCount(m Model) int {
	if r := regressionOf(m); r != nil {
		return r.types
	}
	return 0
}

// Nested reports whether m is a logistic model that needs no covariates but those of family.
func Nested(m, family Model) bool {
	_, notLogistic := CovariateCount(m)
	columns, err := CovariateCount(family)
	if notLogistic != nil || err != nil {
		return false
	}
	inner := regressionOf(m)
	return inner.source == regressionOf(family).source && inner.used <= columns
}
