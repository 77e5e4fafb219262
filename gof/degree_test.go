package gof_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"simstudy/formula"
	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
	"simstudy/stream"
)

func prepared(t *testing.T, o gof.Options, truth, h0 model.Model) gof.Prepared {
	return testkit.Must(testkit.Must(gof.New(o)).Prepare(t.Context(), &gof.Setting{Truth: truth, H0: h0}))
}

func theoryOf(t *testing.T, test string, truth, h0 model.Model) gof.Theory {
	return prepared(t, gof.Options{Test: test}, truth, h0).Theory()[0]
}

func resultOn(t *testing.T, evaluate gof.Evaluator, g *network.Graph) gof.Result {
	results := make([]gof.Result, 1)
	if err := evaluate(t.Context(), &sampler.Draw{Graph: g}, results); err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func checkMoments(t *testing.T, what string, got, want gof.Moments, tolerance float64) {
	t.Helper()
	testkit.Close(t, what+": mean", got.Mean, want.Mean, tolerance)
	testkit.Close(t, what+": sd", got.SD, want.SD, tolerance)
}

// numbersIn returns the rows of a CSV file of numbers, below its header.
func numbersIn(path string) (rows [][]float64) {
	for _, record := range testkit.Must(csv.NewReader(strings.NewReader(string(testkit.Must(os.ReadFile(path))))).ReadAll())[1:] {
		var row []float64
		for _, field := range record {
			row = append(row, testkit.Must(strconv.ParseFloat(field, 64)))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestReferenceMoments(t *testing.T) {
	type moments struct{ Mean, Variance, SD float64 }
	type blocks struct {
		moments
		Proportions []float64
		Probs       [][]float64
		N           int
		NullDensity float64 `json:"null_density"`
		W           moments
	}
	var exact struct {
		HER struct {
			P, P0      [][]float64
			WUnderP    moments `json:"W_under_p"`
			WUnderNull moments `json:"W_under_p0"`
			VUnderP    moments `json:"V_under_p"`
		}
		SBM       blocks
		UnderNull []blocks `json:"sbm_under_its_own_null"`
	}
	if err := json.Unmarshal(testkit.Must(os.ReadFile("../testdata/exact.json")), &exact); err != nil {
		t.Fatal(err)
	}
	check := func(what string, got gof.Moments, want moments) {
		checkMoments(t, what, got, gof.Moments{Mean: want.Mean, SD: want.SD + math.Sqrt(want.Variance)}, 1e-9)
	}
	her := func(p [][]float64) model.Model {
		return testkit.Must(model.HER{P: testkit.Must(model.NewMatrix(p))}.New(6))
	}
	sbm := func(b blocks) model.Model {
		return testkit.Must(model.SBM{Proportions: b.Proportions, Probs: b.Probs}.New(b.N))
	}

	w := theoryOf(t, "degree", her(exact.HER.P), her(exact.HER.P0))
	check("W under p", w.Truth, exact.HER.WUnderP)
	check("W under p0", w.Null, exact.HER.WUnderNull)
	check("V under p", theoryOf(t, "degree-variance", her(exact.HER.P), her(exact.HER.P0)).Truth, exact.HER.VUnderP)
	check("W under blocks", theoryOf(t, "degree", sbm(exact.SBM), testkit.Must(model.ER{P: exact.SBM.NullDensity}.New(6))).Truth, exact.SBM.W)
	for _, b := range exact.UnderNull {
		check(fmt.Sprint(b.Proportions, b.N), theoryOf(t, "degree", nil, sbm(b)).Null, b.moments)
	}
}

func TestReferencePowerOfFigure3(t *testing.T) {
	degree, rows := testkit.Must(formula.Parse("beta * u^(beta - 1)")), numbersIn("../testdata/eg-power.csv")
	if len(rows) != 176 {
		t.Fatalf("read %d cells, want 176", len(rows))
	}
	for _, row := range rows {
		h0 := model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.16, 0.2}, {0.2, 0.25}}, Adjust: model.Adjust{Density: &row[1]}}
		truth, cell := h0, fmt.Sprint(row[:3])
		truth.Degree = testkit.Must(degree.Bind(map[string]float64{"beta": row[2]}, "u"))
		theory := theoryOf(t, "degree", testkit.Must(truth.New(int(row[0]))), testkit.Must(h0.New(int(row[0]))))
		checkMoments(t, cell+" null", theory.Null, gof.Moments{Mean: row[3], SD: row[4]}, 1e-9)
		checkMoments(t, cell+" truth", theory.Truth, gof.Moments{Mean: row[5], SD: row[6]}, 1e-9)
		testkit.Close(t, cell+" power", theory.Power(0.05), row[7], 1e-9)
	}
}

// A flat graphon is Erdős–Rényi however it is written, though its variance is 10⁻²⁰ of its terms.
func TestFlatGraphonsAtTenMillionNodes(t *testing.T) {
	const n = 10_000_000
	for _, m := range []model.Model{
		testkit.Must(model.General{Phi: testkit.Func("0.1 + 0 * u * v")}.New(n)),
		testkit.Must(model.EDD{Degree: testkit.Func("1 + 0 * u"), Adjust: model.Adjust{Density: new(0.1)}}.New(n)),
	} {
		checkMoments(t, m.Key(), theoryOf(t, "degree", nil, m).Null, gof.Moments{Mean: 899999.91, SD: 402.4923186844585}, 1e-7)
	}
}

// TestMomentsByEnumeration weighs the statistic of every graph on five nodes.
func TestMomentsByEnumeration(t *testing.T) {
	const n = 5
	var pairs []network.Edge
	for i := range int32(n) {
		for j := range i {
			pairs = append(pairs, network.Edge{From: i, To: j})
		}
	}
	rng := stream.New(1, "enumeration").Rand()
	blocks := func() model.SBM {
		between := rng.Float64()
		return model.SBM{Proportions: []float64{0.4, 0.6}, Probs: [][]float64{{rng.Float64(), between}, {between, rng.Float64()}}, FixedLabels: true}
	}
	exchangeable := blocks()
	exchangeable.FixedLabels = false
	logistic := model.Logistic{Coef: []float64{1, -2}, Intercept: new(0.5), Adjust: model.Adjust{Keep: new(0.8)}}
	for _, truth := range []model.Model{testkit.Must(blocks().New(n)), testkit.Must(logistic.New(n)), testkit.Must(model.ER{P: 0.3}.New(n))} {
		p := make([]float64, len(pairs))
		testkit.Must(truth.Form().Probabilities(t.Context())).Pairs(pairs, p)
		for _, h0 := range []model.Model{truth, testkit.Must(blocks().New(n)), testkit.Must(logistic.New(n)), testkit.Must(exchangeable.New(n))} {
			for _, test := range []string{"degree", "degree-variance"} {
				prepared := prepared(t, gof.Options{Test: test}, truth, h0)
				evaluate, mean, square := prepared.NewEvaluator(), 0.0, 0.0
				for graph := range 1 << len(pairs) {
					weight, edges := 1.0, []network.Edge(nil)
					for k, pair := range pairs {
						if graph>>k&1 == 1 {
							weight, edges = weight*p[k], append(edges, pair)
						} else {
							weight *= 1 - p[k]
						}
					}
					if r := resultOn(t, evaluate, network.New(n, edges)); r.Reason == "" { // V is 0 where it is undefined
						mean, square = mean+weight*r.Statistic, square+weight*r.Statistic*r.Statistic
					}
				}
				want := gof.Moments{Mean: mean, SD: math.Sqrt(square - mean*mean)}
				checkMoments(t, test+" of "+truth.Key()+" against "+h0.Key(), prepared.Theory()[0].Truth, want, 1e-10)
			}
		}
	}
}

func TestTails(t *testing.T) {
	theory := gof.Theory{Null: gof.Moments{Mean: 10, SD: 2}, Truth: gof.Moments{Mean: 12, SD: 4}, Law: gof.Normal, NormalPower: true}
	for tail, want := range map[gof.Tail][2]float64{ // from tables of the normal law
		gof.Upper: {0.02275013, 0.37356}, gof.Lower: {0.97724987, 0.09301}, gof.Both: {0.04550026, 0.31562 + 0.06944},
	} {
		theory.Tail = tail
		testkit.Close(t, string(tail)+" p-value of 2", theory.PValue(2), want[0], 1e-6)
		testkit.Close(t, string(tail)+" power", theory.Power(0.05), want[1], 1e-4)
	}
}

func TestUndefinedAndUnknown(t *testing.T) {
	empty, logistic := network.New(32, nil), testkit.Must(model.Logistic{Coef: []float64{1}, Intercept: new(-3.0)}.New(32))
	never, graphon := testkit.Must(model.ER{}.New(32)), testkit.Must(model.EDD{Degree: testkit.Func("u")}.New(32))
	plugin := prepared(t, gof.Options{Test: "degree", Fit: gof.Fit{Method: "logistic"}}, logistic, logistic)
	for reason, p := range map[string]gof.Prepared{
		null.Empty: plugin, statistic.NoVariance: prepared(t, gof.Options{Test: "degree"}, never, never),
	} {
		if r := resultOn(t, p.NewEvaluator(), empty); r.Reason != reason || !math.IsNaN(r.P) {
			t.Errorf("got %+v, want the reason %q", r, reason)
		}
	}
	unknown := []gof.Theory{plugin.Theory()[0], theoryOf(t, "degree-variance", graphon, never), theoryOf(t, "degree", graphon, logistic)}
	if slices.ContainsFunc(unknown, func(t gof.Theory) bool { return !math.IsNaN(t.Truth.Mean) || !math.IsNaN(t.Power(0.05)) }) {
		t.Errorf("some theory that no source gives is not NaN: %+v", unknown)
	}
}

func TestPluginRefusesWhatIsNotLogistic(t *testing.T) {
	test := testkit.Must(gof.New(gof.Options{Test: "degree", Fit: gof.Fit{Method: "logistic"}}))
	for _, adjust := range []model.Adjust{{Scale: new(0.5)}, {Keep: new(0.5)}} {
		h0 := testkit.Must(model.Logistic{Coef: []float64{1}, Intercept: new(-3.0), Adjust: adjust}.New(32))
		_, err := test.Check(h0, h0)
		testkit.ErrorWith(t, err, "no longer logistic")
	}
}
