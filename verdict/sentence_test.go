package verdict

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
)

func TestSentences(t *testing.T) {
	star := testkit.Graph(31, func(_, j int) bool { return j == 0 })
	triangles := testkit.Graph(30, func(i, j int) bool { return i/3 == j/3 })
	bipartite := testkit.Graph(20, func(i, j int) bool { return i >= 10 && j < 10 && (i+j)%10 < 6 })
	cycle := testkit.Graph(40, func(i, j int) bool { return i-j == 1 || i-j == 39 })
	triangle := Options{Draws: 199, Tests: []string{"motif"}, Motifs: []string{"triangle"}}
	for _, c := range []struct {
		graph   *network.Graph
		options Options
		outcome Outcome
		want    string
	}{
		{star, Options{Draws: 199}, Rejected, "expected), above all at node v00000 (30 against 1.9);"},
		{triangles, triangle, Rejected, ": an excess of triangles (10 against 1.33 expected)."}, // 4060 × (30/435)³
		{bipartite, triangle, Rejected, ": a deficit of triangles (0 against 35.9 expected)."},  // 1140 × (60/190)³
		{cycle, Options{Draws: 999}, Rejected, ": the degrees vary too little (mean squared gap 0 against 1.9 expected)."},
		{triangles, Options{Draws: 199, Tests: []string{"degree"}}, NotRejected, "Not rejected at 5% (p = 1.000 from 99 draws)"},
		{star, Options{}, None, "No verdict without draws"},
		{star, Options{Draws: 9}, None, "9 draws cannot give a p-value below 5%"},
		{testkit.Graph(3, func(_, _ int) bool { return true }), Options{Draws: 99}, None, "No verdict: the graph is complete."},
	} {
		r := mustTest(t, testnet.EdgeList(c.graph, c.graph.N()), c.options)
		if r.Outcome != c.outcome || !strings.Contains(r.Sentence, c.want) || math.IsNaN(r.P) != (c.outcome == None) {
			t.Errorf("the verdict is %s, with p = %g: %q; want %q in it", r.Outcome, r.P, r.Sentence, c.want)
		}
	}
	club := mustTest(t, testnet.Karate(t), Options{Null: null.Logistic{Terms: []string{"same(club)"}}, Draws: 999}).Sentence
	if !strings.Contains(club, "an excess of triangles (45 against 22 expected, though their centred count is low)") || strings.Count(club, ";") > 2 {
		t.Errorf("the karate club is told %q", club)
	}
}

func TestSentencesAreTrueOfTheRawCounts(t *testing.T) {
	const n = 40
	claim := regexp.MustCompile(`an? (excess|deficit) of (\S+)s \(([\d,]+) against ([\d,.]+) expected`)
	number := func(text string) float64 {
		return testkit.Must(strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64))
	}
	random, triangleClaims := rand.New(rand.NewPCG(1, 2)), 0
	for range 30 {
		within, between, hub := random.Float64()/2, random.Float64()/2, random.Float64()
		g := testkit.Graph(n, func(i, j int) bool {
			return random.Float64() < []float64{within, between}[(i+j)%2]+kernel.Indicator(j == 0)*hub
		})
		triangles, y := 0.0, g.Bits()
		for _, e := range g.Edges() {
			for k := range n {
				triangles += kernel.Indicator(y.Has(int(e.From), k) && y.Has(int(e.To), k))
			}
		}
		sentence := mustTest(t, testnet.EdgeList(g, n), Options{Draws: 199}).Sentence
		for _, c := range claim.FindAllStringSubmatch(sentence, -1) {
			observed, expected := number(c[3]), number(c[4])
			if (observed > expected) != (c[1] == "excess") {
				t.Errorf("%q contradicts itself", sentence)
			}
			if c[2] == "triangle" {
				triangleClaims++
				testkit.Close(t, sentence, observed, triangles/3, 0)
				testkit.Close(t, sentence, expected, n*(n-1)*(n-2)/6*math.Pow(g.Density(), 3), 0.005)
			}
		}
	}
	if triangleClaims < 5 {
		t.Errorf("only %d sentences speak of triangles", triangleClaims)
	}
}

func TestNodesAreNamedOnlyIfTheyStandOut(t *testing.T) {
	const networks = 400
	random, named := rand.New(rand.NewPCG(3, 4)), 0
	for range networks {
		g := testkit.Graph(100, func(_, _ int) bool { return random.Float64() < 0.05 })
		named += min(1, len(mustTest(t, testnet.EdgeList(g, 100), Options{Tests: []string{"degree"}}).Degrees.Outliers(1)))
	}
	if named > networks/20 {
		t.Errorf("%d of %d Erdős–Rényi graphs have a node that stands out", named, networks)
	}
}

func TestWhatAModelRulesOutRejectsIt(t *testing.T) {
	for want, probs := range map[string][][]float64{
		`probability 0 to 1 edge of the network, such as "b" to "c"`: {{0.5, 0}, {0, 0.5}},
		"probability 1 to 3 edges that the network lacks":            {{0.5, 1}, {1, 0.5}},
	} {
		m := testkit.Must(model.SBM{Labels: []int32{0, 0, 1, 1}, Probs: probs}.New(4))
		r := mustTest(t, testnet.FourNodes(t, ""), Options{Null: null.Specified{Model: m}, Draws: 99})
		if r.Outcome != Rejected || r.P != 0 || !strings.Contains(r.Sentence, want) {
			t.Errorf("%s, with p = %g: %s", r.Outcome, r.P, r.Sentence)
		}
	}
}

func TestAFitFromElsewhereGetsNoVerdict(t *testing.T) {
	const n = 100
	random, unfair := rand.New(rand.NewPCG(5, 6)), 0
	chungLu := func(weights func(i int) float64, total float64) null.Specified {
		rows := make([][]float64, n)
		for i := range rows {
			for j := range n {
				rows[i] = append(rows[i], min(1, weights(i)*weights(j)/total))
			}
		}
		return null.Specified{Model: testkit.Must(model.HER{P: testkit.Must(model.NewMatrix(rows))}.New(n))}
	}
	weight := func(i int) float64 { return 10 + float64(i)/10 }
	truth := chungLu(weight, 15*n)
	for k := range 20 {
		g := testkit.Graph(n, func(i, j int) bool { return random.Float64() < weight(i)*weight(j)/(15*n) })
		net, options := testnet.EdgeList(g, n), Options{Draws: 99}
		if k%2 == 0 {
			options.Tests = []string{"motif"}
		}
		options.Null = chungLu(func(i int) float64 { return float64(g.Degrees()[i]) }, 2*float64(g.EdgeCount()))
		if r := mustTest(t, net, options); r.Outcome != None || !math.IsNaN(r.P) || !strings.Contains(r.Sentence, "fitted to this same network") {
			t.Errorf("against its own degrees: %s", r.Sentence)
		}
		options.Null = truth
		unfair += kernel.Bit(mustTest(t, net, options).Outcome == None)
	}
	if unfair > 1 {
		t.Errorf("%d of 20 true models get no verdict", unfair)
	}

	// A null that treats all nodes alike cannot have been fitted to their degrees.
	ring := testkit.Graph(n, func(i, j int) bool { return i-j <= 3 || i-j >= n-3 })
	flat := chungLu(func(int) float64 { return 6 }, 6*n)
	if r := mustTest(t, testnet.EdgeList(ring, n), Options{Null: flat, Draws: 99}); r.Outcome != Rejected {
		t.Errorf("a ring lattice: %s", r.Sentence)
	}
}
