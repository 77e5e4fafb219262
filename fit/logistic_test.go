package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/stream"
)

// paperCell returns graphs from the paper's truth, its probabilities, and the covariates of its null.
func paperCell(t testing.TB, n int, density, beta float64, count int) (graphs []*network.Graph, p model.Probabilities, x model.Covariates) {
	truth := testkit.Must(model.Logistic{Coef: []float64{1, 1, beta}, Adjust: model.Adjust{Density: &density, Seed: 1}}.New(n))
	keys := make([]stream.Key, count)
	for k := range keys {
		keys[k] = sampler.Root(1, truth).Child(uint64(k))
	}
	if err := testkit.Must(sampler.New(t.Context(), truth, true)).NewWorker().Sample(t.Context(), keys, func(_ int, d *sampler.Draw) error {
		graphs = append(graphs, network.New(n, slices.Clone(d.Graph.Edges())))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return graphs, testkit.Must(truth.Form().Probabilities(t.Context())), model.Gaussian(1, n, 2)
}

// checkMaximum verifies the score equations and the degrees' moments pair by pair, with package math.
func checkMaximum(t *testing.T, g *network.Graph, x model.Covariates, fitted *LogisticFit, tolerance float64) {
	t.Helper()
	n, adjacent := g.N(), g.Bits()
	score, columns := make([]float64, x.Count()+1), squareMatrix(max(n, x.Count()))[:x.Count()]
	mean, variance, squares := make([]float64, n), make([]float64, n), 0.0
	for i := range n {
		for c, column := range columns {
			x.Row(c, i, column[:i])
		}
		for j := range i {
			eta := fitted.Intercept
			for c, column := range columns {
				eta += fitted.Coef[c] * column[j]
			}
			p := 1 / (1 + math.Exp(-eta))
			residual, s := -p, p*(1-p)
			if adjacent.Has(i, j) {
				residual++
			}
			score[len(columns)] += residual
			for c, column := range columns {
				score[c] += residual * column[j]
			}
			mean[i], mean[j], variance[i], variance[j], squares = mean[i]+p, mean[j]+p, variance[i]+s, variance[j]+s, squares+s*s
		}
	}
	worst := max(slices.Max(score), -slices.Min(score))
	if !(worst < tolerance*float64(g.EdgeCount())) {
		t.Fatalf("the score at the fit is %v", score)
	}
	for i := range n {
		if !(math.Abs(fitted.Degrees.Mean[i]-mean[i])+math.Abs(fitted.Degrees.Variance[i]-variance[i]) < tolerance*(1+mean[i])) {
			t.Fatalf("node %d has moments %v and %v, want %v and %v", i, fitted.Degrees.Mean[i], fitted.Degrees.Variance[i], mean[i], variance[i])
		}
	}
	if !(math.Abs(fitted.Degrees.SumSquares-squares) < tolerance*float64(g.EdgeCount())) {
		t.Fatalf("the sum of squared variances is %v, want %v", fitted.Degrees.SumSquares, squares)
	}
}

func TestRegressionFindsTheMaximum(t *testing.T) {
	for _, c := range []struct {
		n             int
		density, beta float64
		bySeries      bool
	}{{40, 0.1, 1, false}, {100, 0.003, 2, false}, {100, 0.1, 0, false}, {316, 0.1, 2, true}, {600, 0.012, 0, true}, {300, 0.9, 1, true}} {
		graphs, truth, x := paperCell(t, c.n, c.density, c.beta, 6)
		f, bySeries := testkit.Must(NewRegression(t.Context(), x, truth)).NewFitter(), 0
		atypical, _, _ := paperCell(t, c.n, 0.5, 0, 1)
		for _, g := range append(graphs, atypical...) {
			checkMaximum(t, g, x, testkit.Must(f.Fit(t.Context(), g)), 1e-10)
			if f.series != nil {
				_, accurate := f.series.solve(f.target)
				if accurate {
					bySeries++
				}
			}
		}
		if c.bySeries && (bySeries < 5 || bySeries == 7) {
			t.Errorf("%+v: the series served %d graphs, want most of 6 and not the atypical one", c, bySeries)
		}
	}
}

// With a handful of edges the maximum is often at infinity.
func TestFewEdges(t *testing.T) {
	graphs, truth, x := paperCell(t, 32, 0.003, 0, 2000)
	f, separated := testkit.Must(NewRegression(t.Context(), x, truth)).NewFitter(), 0
	for _, g := range graphs {
		fitted, err := f.Fit(t.Context(), g)
		switch {
		case err == nil:
			checkMaximum(t, g, x, fitted, 1e-7)
		case !errors.Is(err, ErrSeparated) || g.EdgeCount() > 4:
			t.Fatalf("a graph of %d edges: %v", g.EdgeCount(), err)
		case g.EdgeCount() > 0:
			separated++
		}
	}
	if separated == 0 {
		t.Error("no graph tried the case of perfect prediction")
	}
}

// With an indicator for each pair of groups, the fit is each pair of groups' density.
func TestCollinearColumnsAndZeroProbabilities(t *testing.T) {
	const n = 60
	group := func(i int) int { return i % 3 }
	g := testkit.Graph(n, func(i, j int) bool {
		return group(i)+group(j) == 4 || group(i)+group(j) > 0 && (i*j+i+j)%7 < group(i)+group(j)
	})
	columns := make([][]float64, 9)
	var edges, pairs [9]float64
	for i := range n {
		for j := range i {
			kind := 3*max(group(i), group(j)) + min(group(i), group(j))
			for c := range columns { // three of these are constant, and all are far from 0
				columns[c] = append(columns[c], map[bool]float64{false: 2000, true: 2001}[c == kind])
			}
			pairs[kind]++
			if g.Bits().Has(i, j) {
				edges[kind]++
			}
		}
	}
	fitted := testkit.Must(Logistic(g, testkit.Must(model.NewPairCovariates(n, columns))))
	row, deviance := make([]float64, n), 0.0
	for a := range 3 {
		fitted.Probabilities.Row(3+a, row)
		for b, got := range row[:a+1] {
			want := edges[3*a+b] / pairs[3*a+b]
			if math.Abs(got-want) > 1e-9 {
				t.Errorf("groups %d and %d have probability %v, want %v", a, b, got, want)
			}
			if want > 0 && want < 1 {
				deviance -= 2 * pairs[3*a+b] * (want*math.Log(want) + (1-want)*math.Log(1-want))
			}
		}
	}
	testkit.Close(t, "deviance", fitted.Deviance, deviance, 1e-9)
	if fitted.Rank != 6 {
		t.Errorf("rank %d, want 6", fitted.Rank)
	}
}

func TestSteepestBoundsTheDerivatives(t *testing.T) {
	polynomials := logisticDerivatives(maxOrder + 1)
	for order := 5; order <= maxOrder; order += 2 {
		largest := 0.0
		for k := range 1000 {
			p, value := []float64{0.5 - float64(k)/1000*0.5*(1-1e-9)/0.999}, []float64{0}
			kernel.Polynomial(value, p, polynomials[order])
			largest = max(largest, math.Abs(value[0])/(p[0]*(1-p[0])))
		}
		testkit.Close(t, fmt.Sprint("derivative ", order), steepest[order], largest, 1e-6)
	}
}

func BenchmarkRegression(b *testing.B) {
	for _, c := range [][2]float64{{32, 0.01}, {100, 0.01}, {100, 0.1}, {316, 0.003}, {316, 0.01}, {316, 0.1}, {1000, 0.003}, {1000, 0.1}} {
		graphs, truth, x := paperCell(b, int(c[0]), c[1], 1, 32)
		b.Run(fmt.Sprintf("prepare/n=%g/density=%g", c[0], c[1]), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(NewRegression(b.Context(), x, truth))
			}
		})
		b.Run(fmt.Sprintf("fit/n=%g/density=%g", c[0], c[1]), func(b *testing.B) {
			f := testkit.Must(NewRegression(b.Context(), x, truth)).NewFitter()
			for k := 0; b.Loop(); k++ {
				_, _ = f.Fit(b.Context(), graphs[k%len(graphs)])
			}
		})
	}
}
