package model

import (
	"errors"
)

// Shape is what is known of a model's probabilities before its set-up.
type Shape struct {
	Blocks    int     // the number of blocks, or 0 if nodes have no labels
	Blockwise bool    // probabilities depend on the labels alone, as in [Blocks]
	Kept      float64 // the share of pairs that Keep leaves
}

// ShapeOf returns the shape of m.
func ShapeOf(m Model) Shape {
	switch m := m.(type) {
	case *independent:
		return m.shape
	case *Graphon:
		return Shape{Blocks: len(m.proportions), Blockwise: m.phi == nil && m.degree == nil, Kept: 1}
	default:
		return Shape{Kept: 1}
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

// CovariateCount returns the number of covariates of m, or why it is not logistic.
func CovariateCount(m Model) (int, error) {
	switch m, ok := m.(*independent); {
	case !ok || m.covariates == nil:
		return 0, errors.New("the model is not logistic")
	case m.scaled || m.shape.Kept != 1:
		return 0, errors.New("with scale or keep the model is no longer logistic")
	default:
		return m.columns, nil
	}
}

// CovariatesOf returns the covariates of a logistic model. It takes O(n) time.
func CovariatesOf(m Model) (Covariates, error) {
	if _, err := CovariateCount(m); err != nil {
		return nil, err
	}
	return m.(*independent).covariates(), nil
}
