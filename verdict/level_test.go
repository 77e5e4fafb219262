package verdict

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"simstudy/covariate"
	"simstudy/internal/kernel"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

var moreGraphs = flag.Int("graphs", 1, "multiply the numbers of graphs in the tests of levels")

func withDegree(n int, degree float64) model.Adjust {
	return model.Adjust{Density: new(degree / float64(n-1))}
}

func uniform(n int, degree float64) model.Model {
	return testkit.Must(model.ER{P: degree / float64(n-1)}.New(n))
}

// communities has equal blocks, in which a pair is so many times as likely as between them.
func communities(n, blocks int, times, degree float64) model.Model {
	m := model.SBM{Proportions: slices.Repeat([]float64{1 / float64(blocks)}, blocks), Adjust: withDegree(n, degree)}
	for k := range blocks {
		m.Probs = append(m.Probs, slices.Repeat([]float64{1}, blocks))
		m.Probs[k][k] = times
	}
	return testkit.Must(m.New(n))
}

func corePeriphery(n int, degree float64) model.Model {
	return testkit.Must(model.SBM{Proportions: []float64{0.2, 0.8}, Probs: [][]float64{{4, 2}, {2, 1}}, Adjust: withDegree(n, degree)}.New(n))
}

func eachGraph(t *testing.T, m model.Model, count int, visit func(k int, g *network.Graph)) {
	keys := make([]stream.Key, count)
	for k := range keys {
		keys[k] = sampler.Root(1, m).Child(uint64(k))
	}
	testkit.NoError(t, testkit.Must(sampler.New(t.Context(), m, true)).NewWorker().Sample(t.Context(), keys, func(k int, d *sampler.Draw) error {
		visit(k, d.Graph)
		return nil
	}))
}

// A setting is a truth, and how its graphs are tested.
type setting struct {
	name     string
	truth    model.Model
	null     null.Null
	edgeList bool // the number of nodes is not given
	graphs   int
}

// rejected returns the share of the setting's graphs that are, and its standard error at 5%.
func (s setting) rejected(t *testing.T) (share, standardError float64) {
	graphs, outcomes := s.graphs**moreGraphs, map[Outcome]int{}
	eachGraph(t, s.truth, graphs, func(k int, g *network.Graph) {
		net := testnet.EdgeList(g, g.N()*kernel.Bit(!s.edgeList))
		outcomes[mustTest(t, net, Options{Null: s.null, Draws: 99, Seed: uint64(k)}).Outcome]++
	})
	t.Logf("%s: of %d graphs, %v", s.name, graphs, outcomes)
	return float64(outcomes[Rejected]) / float64(graphs), math.Sqrt(0.05 * 0.95 / float64(graphs))
}

func checkLevels(t *testing.T, settings ...setting) {
	for _, s := range settings {
		if share, standardError := s.rejected(t); share > 0.05+2.5*standardError {
			t.Errorf("%s: %.3f of true nulls are rejected", s.name, share)
		}
	}
}

func checkPowers(t *testing.T, settings ...setting) {
	for _, s := range settings {
		if share, _ := s.rejected(t); share < 0.8 {
			t.Errorf("%s: only %.3f of false nulls are rejected", s.name, share)
		}
	}
}

func TestARangeOfBlocksHoldsItsLevel(t *testing.T) {
	checkLevels(t, setting{"core and periphery", corePeriphery(100, 5), null.SBM{}, false, 20})
	testenv.Slow(t)
	checkLevels(t,
		setting{"core and periphery, n = 400", corePeriphery(400, 5), null.SBM{}, false, 10},
		setting{"one block", uniform(100, 5), null.SBM{}, false, 40},
		setting{"two blocks", communities(100, 2, 4, 5), null.SBM{}, false, 40},
		setting{"three blocks", communities(100, 3, 5, 6), null.SBM{}, false, 20},
		setting{"four blocks", communities(100, 4, 6, 8), null.SBM{}, false, 20},
		setting{"six blocks", communities(150, 6, 8, 7), null.SBM{}, false, 10},
		setting{"eight blocks", communities(200, 8, 11, 7), null.SBM{}, false, 10},
	)
	ring := testkit.Func("min(abs(u - v), 1 - abs(u - v)) < 0.04")
	checkPowers(t, setting{"neighbours on a ring", testkit.Must(model.General{Phi: ring, Adjust: withDegree(100, 6)}.New(100)), null.SBM{}, false, 10})
}

// The draws stop early, at 99, 199 or 399. Edges are independent with node effects in the log odds, so that all graphs with the same degrees are equally likely.
func TestDegreesHoldTheLevelUnderEarlyStopping(t *testing.T) {
	graphs, rejected, early := 100, 0.0, 0
	if testenv.InCI() {
		graphs = 400
	}
	truth := testkit.Must(model.General{Phi: testkit.Func("logistic(3 * (u + v) - 4)")}.New(16))
	eachGraph(t, truth, graphs, func(k int, g *network.Graph) {
		r := mustTest(t, testnet.EdgeList(g, g.N()), Options{Null: null.Degrees{}, Draws: 999, Seed: uint64(k)})
		rejected += kernel.Indicator(r.Outcome == Rejected)
		early += kernel.Bit(r.Draws < 999)
	})
	t.Logf("of %d graphs, %g are rejected, and %d stop early", graphs, rejected, early)
	if math.Abs(rejected-0.05*float64(graphs)) > 3*math.Sqrt(0.05*0.95*float64(graphs)) || 2*early < graphs {
		t.Fail()
	}
}

func TestEdgeListsHoldTheLevel(t *testing.T) {
	specified := func(net *netfile.Network) (model.Model, error) { return model.ER{P: 2.0 / 199}.New(net.Nodes.Len()) }
	hubs := testkit.Must(model.EDD{Degree: testkit.Func("(u + 0.01)^-0.4"), Adjust: withDegree(200, 2.3)}.New(200))
	checkLevels(t,
		setting{"n = 100, degree 1.5", uniform(100, 1.5), null.ER{}, true, 60},
		setting{"p given", uniform(200, 2), null.Specified{Model: uniform(200, 2), For: specified}, true, 40},
	)
	checkPowers(t, setting{"hubs", hubs, null.ER{}, true, 20})
	testenv.Slow(t)
	checkLevels(t,
		setting{"n = 30, degree 2", uniform(30, 2), null.ER{}, true, 200},
		setting{"n = 100, degree 3.7", uniform(100, 3.7), null.ER{}, true, 200},
		setting{"n = 300, degree 0.8", uniform(300, 0.8), null.ER{}, true, 60},
		setting{"n = 450, degree 2.3", uniform(450, 2.3), null.ER{}, true, 60},
		setting{"n = 1000, degree 3", uniform(1000, 3), null.ER{}, true, 20},
		setting{"n = 450, degree 2.3, as blocks", uniform(450, 2.3), null.SBM{}, true, 20},
		setting{"core and periphery, degree 2.3", corePeriphery(300, 2.3), null.SBM{}, true, 15},
		setting{"the same, two blocks given", corePeriphery(300, 2.3), null.SBM{MinBlocks: 2, MaxBlocks: 2}, true, 15},
		setting{"two blocks given, degree 2.5", communities(300, 2, 12, 2.5), null.SBM{MinBlocks: 2, MaxBlocks: 2}, true, 15},
	)
}

func TestFitAndRevealAllowForIsolatedNodes(t *testing.T) {
	const n, degree, graphs = 450, 2.3, 50
	var nodes, density float64
	eachGraph(t, uniform(n, degree), graphs, func(_ int, g *network.Graph) {
		fitted := testkit.Must(Fit(t.Context(), testnet.EdgeList(g, 0), null.ER{}, 1))
		nodes, density = nodes+float64(fitted.Model.N())/graphs, density+fitted.Model.Density()/graphs
		if settled := testkit.Must(Fit(t.Context(), testnet.EdgeList(g, n), null.ER{}, 1)); len(fitted.Notices) != 1 || settled.Notices != nil || settled.Model.N() != n {
			t.Fatalf("the notices are %q and, given n, %q", fitted.Notices, settled.Notices)
		}
	})
	// One estimate of n has an sd of about 9, and one of p of 6%. As read, they are off by 45 and 23%.
	testkit.Close(t, "nodes", nodes, n, 4*9/math.Sqrt(graphs)/n)
	testkit.Close(t, "density", density, degree/(n-1), 4*0.06/math.Sqrt(graphs))
}

// The block model on an attribute has the same statistics, whether its labels are given or enter as mix.
func TestMixIsTheBlockModel(t *testing.T) {
	const n, blocks = 120, 6
	random := stream.New(1, "mix").Rand()
	var probs [blocks][blocks]float64
	for a := range probs {
		for b := range a + 1 {
			probs[a][b] = 0.05 + 0.4*random.Float64()
			probs[b][a] = probs[a][b]
		}
	}
	nodes := "id,side"
	for i := range n {
		nodes += fmt.Sprintf(";%d,s%d", i, i%blocks)
	}
	net := testnet.Read(t, "0,1", nodes, "")
	net.Graph = testkit.Graph(n, func(i, j int) bool { return random.Float64() < probs[i%blocks][j%blocks] })
	labelled := mustTest(t, net, Options{Null: null.SBM{Labels: "side"}})
	mixed := mustTest(t, net, Options{Null: null.Logistic{Terms: []string{"mix(side)"}}, Draws: 99})
	for k, row := range labelled.Rows {
		testkit.Close(t, row.Test, mixed.Rows[k].Z, row.Z, 1e-6)
	}
	if len(mixed.Coefficients) != 1+blocks*(blocks+1)/2 || mixed.Outcome != NotRejected {
		t.Errorf("%d coefficients; %s", len(mixed.Coefficients), mixed.Sentence)
	}
	if one := testkit.Must(covariate.New(net, []string{"mix(side=s0:s2)"})); !slices.Equal(one.Names(), []string{"mix(side=s0:s2)"}) {
		t.Errorf("one column alone gives %q", one.Names())
	}
}
