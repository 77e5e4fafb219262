package reveal

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/null"
	"simstudy/power"
	"simstudy/solve"
	"simstudy/verdict"
)

// The effect that is found is checked the long way: networks are drawn with
// it pair by pair, and each gets a verdict of its own.
func TestRevealedEffectHasItsPower(t *testing.T) {
	const n, networks, target = 40, 300, 0.6
	random := rand.New(rand.NewPCG(3, 4))
	nodes := "id,side,age"
	for i := range n {
		nodes += fmt.Sprintf(";%d,%d,%d", i, i%2, i/10)
	}
	net, null := testnet.Read(t, "0,1", nodes, ""), null.Logistic{Terms: []string{"same(side)"}}
	draw := func(logOdds func(i, j int) float64) {
		net.Graph = testkit.Graph(n, func(i, j int) bool { return random.Float64() < kernel.LogisticOf(logOdds(i, j)) })
	}
	same, ages := func(i, j int) float64 { return float64((i + j + 1) % 2) }, func(i, j int) float64 { return float64(i/10 + j/10) }
	draw(func(i, j int) float64 { return -1 + same(i, j) - 0.2*ages(i, j) })

	options := Options{Null: null, Missing: []string{"sum(age)"}, Tests: []string{"verdict"}, Power: target, Replicates: 3000, Draws: 4999, Seed: 1}
	found := testkit.Must(Find(t.Context(), net, options, power.Options{}))[0]
	if found.Outcome != solve.Solved || !(found.Fitted < 0 && found.Lo < found.Values[0] && found.Values[0] < found.Hi && found.Hi < 0) {
		t.Fatalf("found %+v", found)
	}

	slope, edges := testkit.Must(verdict.Fit(t.Context(), net, null, 1)).Coefficients[1].Estimate, float64(net.Graph.EdgeCount())
	intercept := 0.0
	logOdds := func(i, j int) float64 { return intercept + slope*same(i, j) + found.Values[0]*ages(i, j) }
	for step := 4.0; step > 1e-6; step /= 2 { // bisect for the network's density
		expected := 0.0
		for i := range n {
			for j := range i {
				expected += kernel.LogisticOf(logOdds(i, j))
			}
		}
		intercept += math.Copysign(step, edges-expected)
	}
	rejected := 0.0
	for seed := range uint64(networks) {
		draw(logOdds)
		rejected += kernel.Indicator(testkit.Must(verdict.Test(t.Context(), net, verdict.Options{Null: null, Draws: 199, Seed: seed})).P <= 0.05)
	}
	if z := (rejected/networks - target) / math.Sqrt(target*(1-target)/networks); math.Abs(z) > 3.5 {
		t.Errorf("at the effect %g, %g of %d networks are rejected: %.1f standard errors from %g", found.Values[0], rejected, networks, z, target)
	}
}

func TestRevealRefusals(t *testing.T) {
	club := null.Logistic{Terms: []string{"same(club)"}}
	for want, o := range map[string]Options{
		"already explains it": {Null: club, Missing: []string{"same(club)"}},
		"name one of them":    {Missing: []string{"levels(club)"}},
		"goes in same(?)":     {Missing: []string{"levels(?)"}},
		`no column "age"`:     {Missing: []string{"sum(age)"}},
		"has no test":         {Tests: []string{"motif:square"}},
	} {
		_, err := Find(t.Context(), testnet.Karate(t), o, power.Options{})
		testkit.ErrorWith(t, err, want)
	}
}

// With traits of its own for each graph, the answer owes nothing to the seed but Monte Carlo error.
func TestRevealedIntervalsCoverAcrossSeeds(t *testing.T) {
	testenv.Slow(t)
	seeds, terms := 80, []string{"sum(?)"}
	if testenv.Thorough() {
		terms = append(terms, "same(?)", "absdiff(?)")
	}
	for _, term := range terms {
		var found []Detectable
		mean, covered := 0.0, 0.0
		for seed := range uint64(seeds) {
			options := Options{Null: null.Logistic{Terms: []string{"same(club)"}}, Missing: []string{term}, Seed: seed}
			found = append(found, testkit.Must(Find(t.Context(), testnet.Karate(t), options, power.Options{}))...)
			mean += found[seed].Values[0] / float64(seeds)
		}
		for _, d := range found {
			covered += kernel.Indicator(d.Lo <= mean && mean <= d.Hi) / float64(seeds)
		}
		t.Logf("%s: %.1f%% of %d intervals hold %.3f", term, 100*covered, seeds, mean)
		if math.Abs(covered-0.95) > 3*math.Sqrt(0.95*0.05/float64(seeds)) {
			t.Errorf("%s: the intervals cover %.3f", term, covered)
		}
	}
}

func TestEdgeListIsCompletedFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	net := testnet.EdgeList(testkit.Graph(450, func(_, _ int) bool { return random.Float64() < 2.3/449 }), 0)
	var notices []string
	options := Options{Missing: []string{"sum(?)"}, Tests: []string{"degree"}, Replicates: 100, Draws: 199}
	options.Notice = func(notice string) { notices = append(notices, notice) }
	completed := testkit.Must(verdict.Fit(t.Context(), net, nil, 0)).Network
	got, want := testkit.Must(Find(t.Context(), net, options, power.Options{})), testkit.Must(Find(t.Context(), completed, options, power.Options{}))
	if fmt.Sprint(got) != fmt.Sprint(want) || len(notices) != 1 || !strings.Contains(notices[0], "isolated") {
		t.Errorf("got %v, want %v, with the notices %q", got, want, notices)
	}
}
