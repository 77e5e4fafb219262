package lanczos

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"simstudy/stream"
)

// tridiagonal is the matrix as projected on the Lanczos vectors.
type tridiagonal struct {
	diagonal []float64
	beside   []float64 // one too long: the last entry leads out of the projection
	size     float64   // the largest magnitude of an entry

	values, vectors, scratch []float64
	eliminated               []equation
}

func (t *tridiagonal) reset() {
	t.diagonal, t.beside, t.size = t.diagonal[:0], t.beside[:0], 0
}

func (t *tridiagonal) extend(diagonal, beside float64) {
	t.diagonal, t.beside = append(t.diagonal, diagonal), append(t.beside, beside)
	t.size = max(t.size, math.Abs(diagonal), beside)
}

// radius returns the largest magnitude of an eigenvalue, and whether it has
// converged with the other end of the spectrum out of the race.
func (t *tridiagonal) radius(residual float64) (radius float64, settled bool) {
	leader, rival := t.extreme(1), t.extreme(-1)
	if -rival > leader {
		leader, rival = rival, leader
	}
	radius = math.Abs(leader)
	tolerance := residual * radius
	return radius, t.solveVector(0, leader) <= tolerance &&
		t.solveVector(0, rival) <= max(tolerance, (radius-math.Abs(rival))/100)
}

// extreme returns the highest eigenvalue for a sign of 1, and the lowest for −1.
// Laguerre's iteration closes in on it from outside, in a few steps of O(m).
func (t *tridiagonal) extreme(sign float64) float64 {
	m, x := float64(len(t.diagonal)), 3*t.size
	for {
		// The characteristic polynomial is the product of the pivots of x − T.
		// first and second are the sums of 1/(x − λ) and of its square.
		var first, second, inverse, coupling float64
		var slope, curvature float64 // of the pivot, over its value
		for i, diagonal := range t.diagonal {
			term := coupling * inverse
			pivot := x - sign*diagonal - term
			if pivot <= 0 {
				return sign * x
			}
			inverse, coupling = 1/pivot, t.beside[i]*t.beside[i]
			slope, curvature = (1+term*slope)*inverse, term*(curvature-2*slope*slope)*inverse
			first, second = first+slope, second+slope*slope-curvature
		}
		step := m / (first + math.Sqrt(max(0, (m-1)*(m*second-first*first))))
		if !(step > 1e-15*t.size) {
			return sign * x
		}
		x -= step
	}
}

// leading returns the k eigenvalues largest in magnitude and whether they have
// converged, and finds their vectors.
func (t *tridiagonal) leading(k int) (values []float64, settled bool) {
	t.values, t.scratch = append(t.values[:0], t.diagonal...), append(t.scratch[:0], t.beside...)
	values = t.values
	gonum.Implementation{}.Dsterf(len(values), values, t.scratch)
	// Dsterf's last bits vary with the processor, and would decide between equal eigenvalues.
	step := 0x1p-32 * cmp.Or(t.size, 1)
	for i, value := range values {
		values[i] = math.Round(value/step) * step
	}
	slices.SortFunc(values, func(a, b float64) int { return cmp.Or(cmp.Compare(math.Abs(b), math.Abs(a)), cmp.Compare(b, a)) })
	worst := 0.0
	for e, value := range values[:k] {
		worst = max(worst, t.solveVector(e, value))
	}
	return values[:k], worst <= leadingResidual*math.Abs(values[0])
}

func (t *tridiagonal) vector(e int) []float64 {
	return t.vectors[e*len(t.diagonal) : (e+1)*len(t.diagonal)]
}

// solveVector makes vector e the eigenvector of a value, orthogonal to the
// vectors before it, by inverse iteration. It returns the pair's residual in
// the full space.
func (t *tridiagonal) solveVector(e int, value float64) float64 {
	m := len(t.diagonal)
	t.vectors = slices.Grow(t.vectors[:e*m], m)[:(e+1)*m]
	x := t.vector(e)
	randomise(x, stream.Key{}.Child(uint64(e)))
	for range 2 {
		t.solve(x, value)
		orthogonalise(x, t.vectors[:e*m])
		normalise(x)
	}
	return math.Abs(t.beside[m-1] * x[m-1])
}

// An equation has the coefficients of three unknowns in a row, and a right-hand side.
type equation struct{ first, second, third, right float64 }

// solve replaces x by (T − shift)⁻¹x, by elimination with partial pivoting.
// Unlike gonum's Dgtsv, it rounds alike on every processor.
func (t *tridiagonal) solve(x []float64, shift float64) {
	tiny := 0x1p-52 * cmp.Or(t.size, 1) // for a pivot of 0
	t.eliminated = t.eliminated[:0]
	row := equation{t.diagonal[0] - shift, t.beside[0], 0, x[0]}
	for i := 1; i < len(x); i++ {
		next := equation{t.beside[i-1], t.diagonal[i] - shift, t.beside[i], x[i]}
		if math.Abs(next.first) > math.Abs(row.first) {
			row, next = next, row
		}
		t.eliminated = append(t.eliminated, row)
		f := next.first / cmp.Or(row.first, tiny)
		row = equation{next.second - float64(f*row.second), next.third - float64(f*row.third), 0, next.right - float64(f*row.right)}
	}
	t.eliminated = append(t.eliminated, row)
	var second, third float64
	for i, row := range slices.Backward(t.eliminated) {
		x[i] = (row.right - float64(row.second*second) - float64(row.third*third)) / cmp.Or(row.first, tiny)
		second, third = x[i], second
	}
}
