package fit

import (
	"context"
	"math"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// information holds the score and the information of a [Typed] regression at some
// probabilities. The effects of the classes are nuisance, and are eliminated.
type information struct {
	*Typed
	*classes
	observed []float64 // each column's sum over the edges

	variances [][]float64 // classes × classes: of the number of edges, twice on the diagonal
	totals    []float64   // of its rows
	// For the effects: their information with each column, and last their score. Solved, they are the same times the inverse of their own.
	cross, solved [][]float64

	score       []float64   // of the columns
	own, factor [][]float64 // their information, and its Cholesky factor

	pairs, means           []float64 // by class
	typeMeans, typeWeights []float64 // by type
	rowWeights, scratch    []float64
}

func (t *Typed) newInformation(g *network.Graph, c *classes) *information {
	classCount, typeCount, columns := len(c.sizes), len(t.examples), len(t.columns)
	in := &information{
		Typed: t, classes: c, observed: make([]float64, columns), totals: make([]float64, classCount),
		score: make([]float64, columns), own: squareMatrix(columns), factor: squareMatrix(columns),
		pairs: make([]float64, classCount), means: make([]float64, classCount),
		typeMeans: make([]float64, typeCount), typeWeights: make([]float64, typeCount),
		rowWeights: make([]float64, typeCount), scratch: make([]float64, typeCount),
	}
	if t.NodeEffects {
		in.variances, in.cross, in.solved = squareMatrix(classCount), matrix(columns+1, classCount), matrix(columns+1, classCount)
	}
	for _, e := range g.Edges() {
		at := int(t.types[e.From])*typeCount + int(t.types[e.To])
		for k := range t.columns {
			in.observed[k] += t.columns[k].values[at]
		}
	}
	return in
}

// measure finds the score and the information. probabilities returns those between class a and each class.
func (in *information) measure(ctx context.Context, probabilities func(a int) []float64) error {
	copy(in.score, in.observed)
	for _, row := range in.own {
		clear(row)
	}
	for a, kind := range in.classes.types {
		if err := ctx.Err(); err != nil {
			return err
		}
		in.addClass(a, probabilities(a))
		if a+1 == len(in.sizes) || in.classes.types[a+1] != kind {
			in.addType(kind)
		}
	}
	if in.NodeEffects {
		in.eliminateEffects()
	}
	cholesky(in.factor, in.own, 1e-8)
	return nil
}

func (in *information) addClass(a int, p []float64) {
	weights := in.pairs
	if in.NodeEffects {
		weights = in.variances[a]
	}
	in.countPairs(a, in.pairs)
	kernel.Mul(in.means, in.pairs, p)
	kernel.Affine(weights, p, -1, 1)
	kernel.Mul(weights, weights, in.means)
	clear(in.rowWeights)
	for b, kind := range in.classes.types {
		in.typeMeans[kind] += in.means[b]
		in.rowWeights[kind] += weights[b]
	}
	kernel.Axpy(1, in.rowWeights, in.typeWeights)
	if !in.NodeEffects {
		return
	}
	in.totals[a] = kernel.Sum(weights)
	for k, column := range in.columns {
		in.cross[k][a] = kernel.Dot(in.rowWeights, in.row(column.values, in.classes.types[a]))
	}
	in.cross[len(in.columns)][a] = in.degrees[a] - kernel.Sum(in.means)
}

// addType takes in the sums over a type's classes. Each pair is met from both ends.
func (in *information) addType(kind int32) {
	for k, column := range in.columns {
		values := in.row(column.values, kind)
		in.score[k] -= kernel.Dot(in.typeMeans, values) / 2
		kernel.Mul(in.scratch, in.typeWeights, values)
		if kernel.Dot(in.scratch, values) == 0 {
			continue
		}
		for l, other := range in.columns[:k+1] {
			in.own[k][l] += kernel.Dot(in.scratch, in.row(other.values, kind)) / 2
		}
	}
	clear(in.typeMeans)
	clear(in.typeWeights)
}

// eliminateEffects leaves the columns the part of their score and information that the effects do not explain.
func (in *information) eliminateEffects() {
	const explained = 1e-8
	in.solveForEffects()
	for k, row := range in.own {
		whole := row[k]
		for l := range k + 1 {
			row[l] -= kernel.Dot(in.cross[k], in.solved[l])
		}
		in.score[k] -= kernel.Dot(in.cross[k], in.solved[len(in.columns)])
		if row[k] < explained*whole {
			row[k] = 0
		}
	}
}

// solveForEffects factors a small matrix, and takes conjugate gradients for a large one.
func (in *information) solveForEffects() {
	if len(in.totals) > 48*len(in.cross) {
		for k, right := range in.cross {
			in.iterate(in.solved[k], right)
		}
		return
	}
	for a, total := range in.totals {
		in.variances[a][a] += total
	}
	factor := squareMatrix(len(in.totals))
	cholesky(factor, in.variances, 1e-11)
	for k, solved := range in.solved {
		copy(solved, in.cross[k])
		solveLower(factor, solved)
		solveUpper(factor, solved)
	}
}

// iterate solves by conjugate gradients. The matrix is its diagonal of totals plus one of nearly low rank, so few are needed.
func (in *information) iterate(x, right []float64) {
	const mostSteps, tolerance = 200, 1e-18
	vectors := matrix(4, len(x))
	residual, scaled, direction, image := vectors[0], vectors[1], vectors[2], vectors[3]
	clear(x)
	copy(residual, right)
	first, previous := 0.0, math.Inf(1)
	for range mostSteps {
		for a, total := range in.totals {
			scaled[a] = divideUnlessZero(residual[a], total)
		}
		size := kernel.Dot(residual, scaled)
		first = max(first, size)
		if size <= tolerance*first+1e-24 {
			return
		}
		kernel.Affine(direction, direction, size/previous, 0)
		kernel.Axpy(1, scaled, direction)
		for a, row := range in.variances {
			image[a] = math.FMA(in.totals[a], direction[a], kernel.Dot(row, direction))
		}
		step := divideUnlessZero(size, kernel.Dot(direction, image))
		kernel.Axpy(step, direction, x)
		kernel.Axpy(-step, image, residual)
		previous = size
	}
}

// whitenedScore returns each column's score given the columns before it, in standard errors, or 0 if they explain it.
func (in *information) whitenedScore() []float64 {
	z := append([]float64{}, in.score...)
	solveLower(in.factor, z)
	return z
}
