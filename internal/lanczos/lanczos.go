// Package lanczos finds the eigenvalues largest in magnitude of a symmetric
// matrix that is known only through its products with vectors.
package lanczos

import (
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/stream"
)

// Operator sets dst to the product of a symmetric matrix with x.
type Operator func(dst, x []float64)

// Solver holds memory that is reused from one matrix to the next. The zero
// value is ready for use by one goroutine.
type Solver struct {
	basis     []float64 // Lanczos vectors, end to end
	vectors   []float64
	projected tridiagonal
}

const (
	// Residuals are relative to the largest eigenvalue. An eigenvalue's error
	// is of the order of its residual squared.
	radiusResidual  = 1e-7
	largeResidual   = 1e-4 // that of the radius of a large matrix, whose products are costly
	largeSize       = 500
	leadingResidual = 1e-3
	// A new direction shorter than this share of the matrix's size is rounding error.
	exhausted = 1e-10
)

// Radius returns the largest magnitude of an eigenvalue of an n × n matrix,
// to about 12 digits, or 6 if n is above 500.
func (s *Solver) Radius(ctx context.Context, n int, multiply Operator, key stream.Key) (radius float64, err error) {
	residual := radiusResidual
	if n > largeSize {
		residual = largeResidual
	}
	err = s.iterate(ctx, n, multiply, key, func() (settled bool) {
		radius, settled = s.projected.radius(residual)
		return settled
	})
	return radius, err
}

// Extremes returns the lowest and highest eigenvalues of an n × n matrix, once
// their residuals are below a share of the larger magnitude.
func (s *Solver) Extremes(ctx context.Context, n int, multiply Operator, key stream.Key, residual float64) (lowest, highest float64, err error) {
	t := &s.projected
	err = s.iterate(ctx, n, multiply, key, func() bool {
		lowest, highest = t.extreme(-1), t.extreme(1)
		tolerance := residual * max(-lowest, highest)
		return t.solveVector(0, lowest) <= tolerance && t.solveVector(0, highest) <= tolerance
	})
	return lowest, highest, err
}

// iterate extends the projected matrix, and asks now and then, and at the end,
// whether that has settled. It keeps three vectors: their loss of orthogonality
// repeats eigenvalues, but does not move the extreme ones.
func (s *Solver) iterate(ctx context.Context, n int, multiply Operator, key stream.Key, settled func() bool) error {
	s.basis = buffer.Zeroed(s.basis, 3*n)
	previous, current, next := s.basis[:n], s.basis[n:2*n], s.basis[2*n:]
	randomise(current, key)
	normalise(current)
	t := &s.projected
	t.reset()
	for steps, check, length := 1, min(n, 24), 0.0; ; steps++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		multiply(next, current)
		kernel.Axpy(-length, previous, next)
		diagonal := kernel.Dot(current, next)
		kernel.Axpy(-diagonal, current, next)
		length = normalise(next)
		t.extend(diagonal, length)
		last := length <= exhausted*t.size || steps > 4*n
		if last || steps == check {
			if settled() || last {
				return nil
			}
			check += max(6, steps/6)
		}
		previous, current, next = current, next, previous
	}
}

// Leading returns the k ≤ n eigenvalues largest in magnitude of an n × n matrix,
// in that order, and their unit eigenvectors end to end. Both are valid until
// the next call. Accuracy is that needed for clustering: it stops at a residual
// of 10⁻³, or after 40 + 6k products, by when only a vector whose eigenvalue is
// crowded by others is still mixed with theirs.
func (s *Solver) Leading(ctx context.Context, n, k int, multiply Operator, key stream.Key) (values, vectors []float64, err error) {
	limit := min(n, 40+6*k)
	s.basis = buffer.Zeroed(s.basis, (limit+1)*n)
	t := &s.projected
	t.reset()
	for steps, check, length := 1, min(limit, 8+2*k), 0.0; ; steps++ {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		known, next := s.basis[:steps*n], s.basis[steps*n:(steps+1)*n]
		current := known[(steps-1)*n:]
		if length == 0 { // start afresh, which also finds a repeated eigenvalue again
			randomise(current, key.Child(uint64(steps)))
			orthogonalise(current, known[:(steps-1)*n])
			normalise(current)
		}
		multiply(next, current)
		diagonal := kernel.Dot(current, next)
		orthogonalise(next, known[max(0, steps-2)*n:])
		orthogonalise(next, known)
		length = normalise(next)
		if length <= exhausted*t.size {
			length = 0
		}
		t.extend(diagonal, length)
		if steps == check {
			values, settled := t.leading(k)
			if settled || steps == limit {
				return values, s.ritzVectors(n, k), nil
			}
			check = min(limit, check+max(8, steps/2))
		}
	}
}

// ritzVectors carries the projected matrix's k eigenvectors back to the full space.
func (s *Solver) ritzVectors(n, k int) []float64 {
	s.vectors = buffer.Zeroed(s.vectors, k*n)
	for e := range k {
		for j, weight := range s.projected.vector(e) {
			kernel.Axpy(weight, s.basis[j*n:(j+1)*n], s.vectors[e*n:(e+1)*n])
		}
	}
	return s.vectors
}

func randomise(x []float64, key stream.Key) {
	for i := range x {
		x[i] = key.Uniform(uint64(i)) - 0.5
	}
}

// orthogonalise removes from x its components along unit vectors laid end to end.
func orthogonalise(x, units []float64) {
	for ; len(units) > 0; units = units[len(x):] {
		unit := units[:len(x)]
		kernel.Axpy(-kernel.Dot(unit, x), unit, x)
	}
}

// normalise scales x to length 1, unless it is 0, and returns its former length.
func normalise(x []float64) float64 {
	length := math.Sqrt(kernel.Dot(x, x))
	if length > 0 {
		kernel.Affine(x, x, 1/length, 0)
	}
	return length
}
