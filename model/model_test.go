package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
)

type maker interface{ New(n int) (Model, error) }

var (
	halves     = []float64{0.5, 0.5}
	paperProbs = [][]float64{{0.16, 0.2}, {0.2, 0.25}}
)

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		model maker
		want  string
	}{
		{ER{P: 1.5}, "p: 1.5 is not between"},
		{ER{P: -0.1}, "p: -0.1"},
		{ER{P: math.NaN()}, "p: NaN"},
		{ER{P: 0.5, Adjust: Adjust{Scale: new(3.0)}}, "scale: 3 takes a probability to 1.5, above 1; the largest scale that fits is 2"},
		{ER{Adjust: Adjust{Density: new(0.1)}}, "density: no factor"},
		{SBM{Proportions: halves, Probs: paperProbs, Degree: testkit.Func("2 * u"), Adjust: Adjust{Density: new(0.3)}},
			"density: 0.3 takes a probability to 1.33, above 1; the largest density that fits is 0.2256"},
		{SBM{Proportions: []float64{0.33, 0.66}, Probs: paperProbs}, "proportions: they add up to 0.99"},
		{SBM{Proportions: halves, Probs: [][]float64{{0.1, 0.2}, {0.3, 0.1}}}, "must be symmetric"},
		{SBM{Proportions: halves, Probs: [][]float64{{1.1, 0.2}, {0.2, 0.1}}}, "probs: a probability reaches 1.1"},
		{SBM{Proportions: halves, Probs: paperProbs, Adjust: Adjust{Keep: new(0.5)}}, "keep: it needs independent edges"},
		{SBM{Probs: paperProbs, Labels: []int32{0, 1}}, "labels: the labels fix n at 2"},
		{EDD{Degree: testkit.Func("u^-0.4"), Adjust: Adjust{Density: new(0.001)}}, "density: 0.001 takes"},
		{EDD{Degree: testkit.Func("u - 1e-6")}, "degree: it is -"},
		{EDD{Degree: testkit.Func("sqrt(u - 0.01)")}, "degree: it is NaN"},
		{EDD{Degree: testkit.Func("0.1 + exp(-1e12 * (u - 0.3)^2)")}, "degree: a probability reaches 1.21"},
		{General{Phi: testkit.Func("(u * v)^-0.2"), Adjust: Adjust{Density: new(0.001)}}, "density: 0.001 takes"},
		{General{Phi: testkit.Func("u^-0.2 * v^-0.2"), Adjust: Adjust{Density: new(0.001)}}, "density: 0.001 takes"},
		{General{Phi: testkit.Func("u * v^2")}, "must be symmetric"},
		{General{Phi: testkit.Func("u > 0.9999 and v > 0.9999 ? 2 : 0.1")}, "phi: a probability reaches 2"},
		{General{Phi: testkit.Func("abs(u - v) - 0.001")}, "phi: it is -0.001"},
		{Logistic{Coef: []float64{1}}, "either density or intercept"},
		{Logistic{Coef: []float64{3}, Intercept: new(0.0), Adjust: Adjust{Scale: new(1.5)}}, "scale: 1.5 takes"},
		{Logistic{Coef: []float64{1}, Intercept: new(0.0), Covariates: Gaussian(1, 50, 2)}, "coef: 1 coefficient for 2 covariates"},
	} {
		_, err := c.model.New(50)
		if _, typed := errors.AsType[*ParamError](err); !typed || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.model, err, c.want)
		}
	}
}

// matrixOf checks that rows, short rows and pairs agree to the bit, and returns the lower triangle.
func matrixOf(t *testing.T, p Probabilities) (lower []float64) {
	t.Helper()
	n := p.N()
	row, short, listed := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n {
		var pairs []network.Edge
		for j := range i {
			pairs = append(pairs, network.Edge{From: int32(i), To: int32(j)})
		}
		p.Row(i, row)
		p.Row(i, short[:i])
		p.Pairs(pairs, listed)
		if row[i] != 0 || !slices.Equal(row[:i], short[:i]) || !slices.Equal(row[:i], listed[:i]) {
			t.Fatalf("the views of row %d differ", i)
		}
		for j := range i {
			p.Row(j, short[:i+1])
			if math.Abs(short[i]-row[j]) > 1e-15 {
				t.Fatalf("pair (%d, %d) is %v one way and %v the other", i, j, row[j], short[i])
			}
		}
		lower = append(lower, row[:i]...)
	}
	return lower
}

func meanOf(x []float64) (mean float64) {
	for _, value := range x {
		mean += value / float64(len(x))
	}
	return mean
}

func TestDensityIsTheMeanProbability(t *testing.T) {
	const n = 41
	column, rows := make([]float64, network.PairIndex(n, 0)), make([][]float64, n)
	for i := range rows {
		for j := range n {
			rows[i] = append(rows[i], 1/float64(2+i+j))
			column[min(network.PairIndex(i, j), len(column)-1)] = float64(i * j % 7)
		}
	}
	for _, density := range []float64{1e-9, 0.01} {
		adjust := Adjust{Density: &density, Scale: new(0.5), Seed: 3}
		for _, m := range []maker{
			ER{0.3, adjust}, HER{testkit.Must(NewMatrix(rows)), adjust},
			Logistic{Coef: []float64{1, 0, -2}, Adjust: adjust}, Logistic{Coef: []float64{300}, Adjust: adjust}, Logistic{Adjust: adjust},
			Logistic{Coef: []float64{0.5}, Covariates: testkit.Must(NewPairCovariates(n, [][]float64{column})), Adjust: adjust},
			SBM{Proportions: []float64{0.3, 0.7}, Probs: paperProbs, FixedLabels: true, Adjust: adjust},
			SBM{Proportions: halves, Probs: paperProbs, FixedLabels: true, Degree: testkit.Func("u"), Adjust: adjust},
		} {
			built := testkit.Must(m.New(n))
			p := testkit.Must(built.Form().Probabilities(t.Context()))
			testkit.Close(t, built.Key(), meanOf(matrixOf(t, p)), density/2, 1e-10)
			testkit.Close(t, built.Key(), built.Density(), density/2, 1e-12)
			testkit.Close(t, "fixed "+built.Key(), Fixed(p).Density(), density/2, 1e-10)
		}
	}
}

func TestInterceptOfManyPairs(t *testing.T) {
	m := testkit.Must(Logistic{Coef: []float64{1, 1, 2}, Adjust: Adjust{Density: new(0.1)}}.New(1500))
	testkit.Close(t, "density", Fixed(testkit.Must(m.Form().Probabilities(t.Context()))).Density(), 0.1, 1e-11)
}

func TestTruthAndNullShareCovariatesAndMask(t *testing.T) {
	const n, keep = 120, 0.3
	zeros := func(coef ...float64) (pattern []bool) {
		m := testkit.Must(Logistic{Coef: coef, Adjust: Adjust{Density: new(0.1), Keep: new(keep), Seed: 5}}.New(n))
		for _, p := range matrixOf(t, testkit.Must(m.Form().Probabilities(t.Context()))) {
			pattern = append(pattern, p == 0)
		}
		return pattern
	}
	pattern := zeros(1, 1)
	if !slices.Equal(pattern, zeros(1, 1, 2)) || !slices.Equal(Gaussian(5, n, 2).Nodes(1), Gaussian(5, n, 3).Nodes(1)) {
		t.Error("the mask or the covariates depend on the coefficients")
	}
	kept := float64(len(slices.DeleteFunc(pattern, func(zero bool) bool { return zero })))
	if z := (kept - keep*Pairs(n)) / math.Sqrt(keep*(1-keep)*Pairs(n)); math.Abs(z) > 4.5 {
		t.Errorf("the number of pairs kept is off by %.1f standard errors", z)
	}
}

func TestGaussianDistancesHaveMeanOne(t *testing.T) {
	const pairs = 50_000
	values, distances := Gaussian(1, 2*pairs, 1).Nodes(0), make([]float64, pairs)
	for k := range distances {
		distances[k] = math.Abs(values[2*k] - values[2*k+1])
	}
	if z := (meanOf(distances) - 1) / math.Sqrt((math.Pi/2-1)/pairs); math.Abs(z) > 4.5 {
		t.Errorf("the mean is off by %.1f standard errors", z)
	}
}

func TestKeysRoundToTwelveDigits(t *testing.T) {
	key := func(p float64) string { return testkit.Must(ER{P: p}.New(10)).Key() }
	if key(0.3) != key(math.Nextafter(0.3, 1)) || key(0.3) == key(0.3+1e-11) {
		t.Error("keys do not round to 12 digits")
	}
}

func ExampleSBM() {
	m, _ := SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.8, 0.1}, {0.1, 0.8}}}.New(100)
	fmt.Printf("%.2f %.3f\n", m.Density(), m.(*Graphon).Patterns().Triangle.Float())
	// Output: 0.45 0.134
}
