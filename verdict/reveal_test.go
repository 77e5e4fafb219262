package verdict

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/power"
)

// The effect that Reveal finds is checked the long way: networks are drawn with
// it pair by pair, and each gets a verdict of its own.
func TestRevealedEffectHasItsPower(t *testing.T) {
	const n, networks, target = 40, 300, 0.6
	random := rand.New(rand.NewPCG(3, 4))
	nodes := "id,side,age"
	for i := range n {
		nodes += fmt.Sprintf(";%d,%d,%d", i, i%2, i/10)
	}
	net, null := readNetwork(t, "0,1", nodes, ""), Logistic{[]string{"same(side)"}}
	draw := func(logOdds func(i, j int) float64) {
		net.Graph = testkit.Graph(n, func(i, j int) bool { return random.Float64() < kernel.LogisticOf(logOdds(i, j)) })
	}
	same, ages := func(i, j int) float64 { return float64((i + j + 1) % 2) }, func(i, j int) float64 { return float64(i/10 + j/10) }
	draw(func(i, j int) float64 { return -1 + same(i, j) - 0.2*ages(i, j) })

	options := RevealOptions{Null: null, Missing: []string{"sum(age)"}, Power: target, Replicates: 3000, Draws: 4999, Seed: 1}
	found := testkit.Must(Reveal(t.Context(), net, options, power.Options{}))[0]
	if found.Outcome != power.Solved || !(found.Fitted < 0 && found.Lo < found.Values[0] && found.Values[0] < found.Hi && found.Hi < 0) {
		t.Fatalf("found %+v", found)
	}

	slope, edges := testkit.Must(Fit(t.Context(), net, null, 1)).Logistic.Coef[0], float64(net.Graph.EdgeCount())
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
		rejected += kernel.Indicator(mustTest(t, net, Options{Null: null, Draws: 199, Seed: seed}).P <= 0.05)
	}
	if z := (rejected/networks - target) / math.Sqrt(target*(1-target)/networks); math.Abs(z) > 3.5 {
		t.Errorf("at the effect %g, %g of %d networks are rejected: %.1f standard errors from %g", found.Values[0], rejected, networks, z, target)
	}
}

func TestRevealRefusals(t *testing.T) {
	club := Logistic{[]string{"same(club)"}}
	for want, o := range map[string]RevealOptions{
		"only from er or logistic": {Null: SBM{}},
		"already explains it":      {Null: club, Missing: []string{"same(club)"}},
		"name one of them":         {Missing: []string{"levels(club)"}},
		"goes in same(?)":          {Missing: []string{"levels(?)"}},
		`no column "age"`:          {Missing: []string{"sum(age)"}},
		"has no test":              {Tests: []string{"motif:square"}},
	} {
		_, err := Reveal(t.Context(), karate(t), o, power.Options{})
		testkit.ErrorWith(t, err, want)
	}
}

// With traits of its own for each graph, the answer owes nothing to the seed but Monte Carlo error.
func TestRevealedIntervalsCoverAcrossSeeds(t *testing.T) {
	testenv.Slow(t)
	seeds := 80 * *moreGraphs
	for _, term := range []string{"same(?)", "absdiff(?)", "sum(?)"} {
		var found []Detectable
		mean, covered := 0.0, 0.0
		for seed := range uint64(seeds) {
			options := RevealOptions{Null: Logistic{[]string{"same(club)"}}, Missing: []string{term}, Seed: seed}
			found = append(found, testkit.Must(Reveal(t.Context(), karate(t), options, power.Options{}))...)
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
