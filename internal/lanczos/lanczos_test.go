package lanczos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/stream"
)

func symmetric(n int, entry func(i, j int) float64) *mat.SymDense {
	a := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i + 1 {
			a.SetSym(i, j, entry(i, j))
		}
	}
	return a
}

func operator(a *mat.SymDense) Operator {
	return func(dst, x []float64) { mat.NewVecDense(len(x), dst).MulVec(a, mat.NewVecDense(len(x), x)) }
}

// denseValues returns all the eigenvalues, largest magnitude first.
func denseValues(a *mat.SymDense) []float64 {
	var eigen mat.EigenSym
	eigen.Factorize(a, false)
	values := eigen.Values(nil)
	slices.SortFunc(values, func(x, y float64) int { return cmp.Compare(math.Abs(y), math.Abs(x)) })
	return values
}

// degenerate matrices end the recurrence early, or have repeated eigenvalues.
var degenerate = map[string]*mat.SymDense{
	"zero":          mat.NewSymDense(9, nil),
	"one entry":     mat.NewSymDense(1, []float64{-3}),
	"three cliques": symmetric(60, func(i, j int) float64 { return kernel.Indicator(i != j && i%3 == j%3) }),
	"star":          symmetric(50, func(i, j int) float64 { return kernel.Indicator(i > 0 && j == 0) }),
	"path":          symmetric(30, func(i, j int) float64 { return kernel.Indicator(i == j+1) }),
}

func TestRadius(t *testing.T) {
	var solver Solver
	check := func(name string, a *mat.SymDense) {
		got, err := solver.Radius(t.Context(), a.SymmetricDim(), operator(a), stream.New(1, name))
		if err != nil {
			t.Fatal(err)
		}
		testkit.Close(t, name, got, math.Abs(denseValues(a)[0]), 1e-11)
	}
	for name, a := range degenerate {
		check(name, a)
	}
	random := stream.New(1, "radius").Rand()
	for n := 2; n < 160; n += 3 {
		check(fmt.Sprint("noise of size ", n), symmetric(n, func(int, int) float64 { return random.NormFloat64() }))
	}
}

func TestLeading(t *testing.T) {
	var solver Solver
	check := func(name string, a *mat.SymDense, k int) {
		n, want := a.SymmetricDim(), denseValues(a)
		values, flat, err := solver.Leading(t.Context(), n, k, operator(a), stream.New(1, name))
		if err != nil {
			t.Fatal(err)
		}
		vectors, size := mat.NewDense(k, n, flat), max(1, math.Abs(want[0]))
		var gram, products mat.Dense
		gram.Mul(vectors, vectors.T())
		if !mat.EqualApprox(&gram, mat.NewDiagDense(k, slices.Repeat([]float64{1}, k)), 1e-9) {
			t.Errorf("%s: the vectors are not orthonormal", name)
		}
		products.Mul(vectors, a)
		for e, value := range values {
			var residual mat.VecDense
			residual.AddScaledVec(products.RowView(e), -value, vectors.RowView(e))
			if !(residual.Norm(2) <= leadingResidual*size && math.Abs(math.Abs(value)-math.Abs(want[e])) <= 1e-5*size) {
				t.Errorf("%s: value %d is %g with residual %g, want %g", name, e, value, residual.Norm(2), want[e])
			}
		}
	}
	for name, a := range degenerate {
		check(name, a, min(4, a.SymmetricDim()))
	}
	random := stream.New(1, "leading").Rand()
	check("signals of both signs", symmetric(150, func(i, j int) float64 {
		return kernel.Indicator(i%2 == j%2) - 2*kernel.Indicator(i%3 == j%3) + random.NormFloat64()
	}), 4)
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var solver Solver
	_, radiusErr := solver.Radius(ctx, 30, operator(degenerate["path"]), stream.Key{})
	_, _, leadingErr := solver.Leading(ctx, 30, 2, operator(degenerate["path"]), stream.Key{})
	if !errors.Is(radiusErr, context.Canceled) || !errors.Is(leadingErr, context.Canceled) {
		t.Errorf("errors = %v, %v", radiusErr, leadingErr)
	}
}
