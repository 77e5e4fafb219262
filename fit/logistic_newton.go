package fit

import (
	"context"
	"math"

	"simstudy/internal/kernel"
)

// likelihood evaluates the log-likelihood over all pairs, for one goroutine.
type likelihood struct {
	design          *pairDesign
	rows            *batch
	eta, p, scratch [batchRows]float64
}

func newLikelihood(d *pairDesign) *likelihood { return &likelihood{design: d, rows: d.newScratch()} }

// predict sets eta to the log odds of a batch's rows, and p to their probabilities.
func predict(b batch, theta, eta, p []float64) {
	kernel.Fill(eta, theta[0])
	for c, column := range b.columns[1:] {
		kernel.Axpy(theta[c+1], column, eta)
	}
	kernel.Logistic(p, eta)
}

// moments sets the mean and covariance, at theta, of the columns' sums over the edges.
func (l *likelihood) moments(ctx context.Context, theta, mean []float64, covariance [][]float64) error {
	clear(mean)
	for _, row := range covariance {
		clear(row)
	}
	return l.design.eachBatch(ctx, l.rows, func(b batch) {
		p, weights := l.p[:len(b.counts)], l.eta[:len(b.counts)]
		predict(b, theta, weights, p)
		kernel.Mul(weights, p, b.counts)
		addSums(mean, b.columns, weights)
		kernel.Variances(weights, p)
		kernel.Mul(weights, weights, b.counts)
		addProducts(covariance, b.columns, weights, l.scratch[:])
	})
}

func (l *likelihood) logLikelihood(ctx context.Context, theta, target []float64) (float64, error) {
	total := kernel.Dot(theta, target)
	err := l.design.eachBatch(ctx, l.rows, func(b batch) {
		eta, p := l.eta[:len(b.counts)], l.p[:len(b.counts)]
		predict(b, theta, eta, p)
		for j := range eta { // log(1 + e^η) = log(1/p) + η, which is 0 far below
			if eta[j] < -40 {
				eta[j], p[j] = 0, 1
			}
		}
		kernel.Log(p, p)
		kernel.Axpy(-1, eta, p)
		total += kernel.Dot(p, b.counts)
	})
	return total, err
}

// newton holds the memory of Newton's method.
type newton struct {
	information, factor [][]float64 // lower triangles
	mean, step, last    []float64
	converged           float64 // a squared step length, and about the error that such a step leaves
}

func newNewton(size int) *newton {
	return &newton{squareMatrix(size), squareMatrix(size), make([]float64, size), make([]float64, size), make([]float64, size), 1e-11}
}

// findStep sets the step towards the target from the current mean and
// information, and returns its squared length in standard errors.
func (n *newton) findStep(target []float64) float64 {
	cholesky(n.factor, n.information, 1e-13)
	for c := range n.step {
		n.step[c] = target[c] - n.mean[c]
	}
	solveLower(n.factor, n.step)
	length := kernel.Dot(n.step, n.step)
	solveUpper(n.factor, n.step)
	return length
}

// maximise moves theta to the maximum of the likelihood.
func (n *newton) maximise(ctx context.Context, l *likelihood, theta, target []float64) error {
	const (
		maxPasses = 500
		reliable  = 0.01 // a step this short, in squared standard errors, needs no check
	)
	length := 1e-3 // as if a short step had led here
	for range maxPasses {
		if err := l.moments(ctx, theta, n.mean, n.information); err != nil {
			return err
		}
		// A long step that went past the top of its line is halved if the likelihood fell.
		if length > reliable && !(kernel.Dot(target, n.step) >= kernel.Dot(n.mean, n.step)) {
			fell, err := n.likelihoodFell(ctx, l, theta, target, length)
			if err != nil {
				return err
			}
			if fell {
				kernel.Affine(n.step, n.step, 0.5, 0)
				kernel.Axpy(-1, n.step, theta)
				length /= 2
				continue
			}
		}
		copy(n.last, theta)
		previous := length
		length = n.findStep(target)
		kernel.Axpy(1, n.step, theta)
		if n.information[0][0] < 1e-7 && math.Abs(target[0]-n.mean[0]) < 1e-3 {
			return ErrSeparated
		}
		if length < n.converged || length < 1e-8 && length < previous/1000 { // falling quadratically
			return nil
		}
	}
	return ErrNotConverged
}

func (n *newton) likelihoodFell(ctx context.Context, l *likelihood, theta, target []float64, length float64) (bool, error) {
	if kernel.Dot(n.mean, n.step)-kernel.Dot(target, n.step) < length/10 { // barely past the top
		return false, nil
	}
	before, err := l.logLikelihood(ctx, n.last, target)
	if err != nil {
		return false, err
	}
	after, err := l.logLikelihood(ctx, theta, target)
	return !(after >= before), err
}

// cholesky factors the lower triangle of a semi-definite matrix. Unlike gonum's,
// it goes on past a column that earlier ones explain to within the tolerance,
// and leaves that column zero.
func cholesky(factor, matrix [][]float64, tolerance float64) {
	for k, row := range factor {
		copy(row, matrix[k][:k])
		solveLower(factor[:k], row[:k])
		row[k] = 0
		rest := matrix[k][k] - kernel.Dot(row[:k], row)
		if rest > tolerance*matrix[k][k] {
			row[k] = math.Sqrt(rest)
		}
	}
}

func divideUnlessZero(x, pivot float64) float64 {
	if pivot == 0 {
		return 0
	}
	return x / pivot
}

// solveLower replaces x by L⁻¹x.
func solveLower(factor [][]float64, x []float64) {
	for k, row := range factor {
		x[k] = divideUnlessZero(x[k]-kernel.Dot(row[:k], x), row[k])
	}
}

// solveUpper replaces x by L⁻ᵀx.
func solveUpper(factor [][]float64, x []float64) {
	for k := len(x) - 1; k >= 0; k-- {
		x[k] = divideUnlessZero(x[k], factor[k][k])
		kernel.Axpy(-x[k], factor[k][:k], x)
	}
}
