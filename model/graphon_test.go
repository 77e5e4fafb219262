package model

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/stream"
)

func patternsIn(m maker) (values [10]float64) {
	p := testkit.Must(m.New(10)).(*Graphon).Patterns()
	for j, value := range []Precise{p.Edge, p.TwoStar, p.Triangle, p.Paw, p.ThreeStar, p.ThreePath, p.FourCycle, p.FourPath, p.FourStar, p.Fork} {
		values[j] = value.Float()
	}
	return values
}

func checkPatterns(t *testing.T, m maker, want [10]float64, tolerance float64) {
	t.Helper()
	for j, got := range patternsIn(m) {
		testkit.Close(t, fmt.Sprintf("φ%d of %v", j+1, m), got, want[j], tolerance)
	}
}

func TestPatternsOfBlocks(t *testing.T) {
	var exact struct {
		SBM struct{ Patterns map[string]float64 }
	}
	if err := json.Unmarshal(testkit.Must(os.ReadFile("../testdata/exact.json")), &exact); err != nil {
		t.Fatal(err)
	}
	var want [10]float64
	for j := range want {
		want[j] = exact.SBM.Patterns[strconv.Itoa(j+1)]
	}
	checkPatterns(t, SBM{Proportions: []float64{0.3, 0.7}, Probs: [][]float64{{0.8, 0.2}, {0.2, 0.45}}}, want, 1e-12)
	checkPatterns(t, General{Phi: testkit.Func("max(u, v) < 0.3 ? 0.8 : min(u, v) > 0.3 ? 0.45 : 0.2")}, want, 1e-10)
}

// A product graphon's pattern is the product, over its nodes, of the moment of their degree.
func TestPatternsOfProducts(t *testing.T) {
	degrees := [10][]float64{
		{1, 1}, {2, 1, 1}, {2, 2, 2}, {3, 2, 2, 1}, {3, 1, 1, 1}, {2, 2, 1, 1}, {2, 2, 2, 2}, {2, 2, 2, 1, 1}, {4, 1, 1, 1, 1}, {3, 2, 1, 1, 1},
	}
	for src, moment := range map[string]func(r float64) float64{
		"X^0.1":                 func(r float64) float64 { return 1 / (0.1*r + 1) },
		"(X < 1/7 ? 0.9 : 0.2)": func(r float64) float64 { return (math.Pow(0.9, r) + 6*math.Pow(0.2, r)) / 7 },
		"abs(X - 0.37)":         func(r float64) float64 { return (math.Pow(0.37, r+1) + math.Pow(0.63, r+1)) / (r + 1) },
		"min(1, (X/1e-4)^-0.7)": func(r float64) float64 { return 1e-4 * (1 + (math.Pow(1e4, 1-0.7*r)-1)/(1-0.7*r)) },
	} {
		var want [10]float64
		for j, nodes := range degrees {
			want[j] = 1
			for _, degree := range nodes {
				want[j] *= moment(degree)
			}
		}
		u, v := strings.ReplaceAll(src, "X", "u"), strings.ReplaceAll(src, "X", "v")
		checkPatterns(t, EDD{Degree: testkit.Func(u)}, want, 1e-11)
		checkPatterns(t, General{Phi: testkit.Func(u + " * " + v)}, want, 1e-7)
	}
}

// These have a kink or a jump that is not parallel to an axis. Their patterns
// are volumes of polytopes, and integrals of polynomials.
func TestPatternsAcrossDiagonals(t *testing.T) {
	for src, want := range map[string][10]float64{
		"min(u, v)": {1. / 3, 2. / 15, 1. / 15, 73. / 2520, 2. / 35, 17. / 315, 17. / 630, 62. / 2835, 8. / 315, 22. / 945},
		"u + v > 1": {1. / 2, 1. / 3, 1. / 4, 17. / 96, 1. / 4, 5. / 24, 1. / 6, 2. / 15, 1. / 5, 3. / 20},
	} {
		checkPatterns(t, General{Phi: testkit.Func(src)}, want, 1e-7)
	}
}

// A narrow band with sharp sides is the hard case, whose limit docs/limits.md states.
func TestPatternsOfABand(t *testing.T) {
	const p = 0.2
	got := patternsIn(General{Phi: testkit.Func("min(abs(u - v), 1 - abs(u - v)) < 0.1")})
	for j, edges := range map[int]float64{1: 1, 2: 2, 5: 3, 6: 3, 8: 4, 9: 4, 10: 4} {
		testkit.Close(t, fmt.Sprint("tree φ", j), got[j-1], math.Pow(p, edges), 1e-11)
	}
	for j, want := range map[int]float64{3: 0.75 * p * p, 4: 0.75 * p * p * p, 7: 2. / 3 * p * p * p} {
		testkit.Close(t, fmt.Sprint("cyclic φ", j), got[j-1], want, 1e-5)
	}
}

func TestEnvelopeHoldsTheGraphon(t *testing.T) {
	latent, parts := make([]float64, 150), make([]int32, 150)
	for i := range latent {
		latent[i] = math.Pow(stream.New(1, "").Uniform(uint64(i)), 2)
	}
	for _, m := range []maker{
		General{Phi: testkit.Func("(1 + cos(9 * (u - v))) / 2 * (u + v < 1.3)")}, EDD{Degree: testkit.Func("min(1, 0.01 / u)")},
		SBM{Proportions: []float64{0.3, 0, 0.7}, Probs: [][]float64{{1, 1, 0}, {1, 1, 1}, {0, 1, 0.5}}, Degree: testkit.Func("4 * u * (1 - u)")},
	} {
		g := testkit.Must(m.New(len(latent))).(*Graphon)
		envelope, lower := g.Envelope(20), matrixOf(t, g.Given(latent))
		envelope.Locate(parts, latent)
		for i, a := range parts {
			for j, b := range parts[:i] {
				if p := lower[network.PairIndex(i, j)]; p < envelope.Low[a][b]-1e-14 || p > envelope.High[a][b]+1e-14 {
					t.Fatalf("%s: %v is outside [%v, %v]", g.Key(), p, envelope.Low[a][b], envelope.High[a][b])
				}
			}
		}
	}
}
