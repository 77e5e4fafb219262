package explain

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/network/netfile"
)

// A truth has effects, in log odds, of a recorded group, of each node, and of a hidden group.
type truth struct {
	rung                    string
	planted, spread, hidden float64
}

// draw returns a network of 80 nodes with the planted attribute and ten decoys.
func (m truth) draw(t *testing.T, random *rand.Rand) *netfile.Network {
	const n = 80
	nodes := "id,planted,c0,c1,c2,c3,c4,x0,x1,x2,x3,x4"
	effects := make([]float64, n)
	for i := range n {
		effects[i] = m.spread * random.NormFloat64()
		nodes += fmt.Sprintf(";%d,g%d", i, i%3)
		for decoy := range 5 {
			nodes += fmt.Sprint(",v", random.IntN(2+decoy))
		}
		for range 5 {
			nodes += fmt.Sprintf(",%.2f", random.NormFloat64())
		}
	}
	net := testnet.Read(t, "0,1", nodes, "")
	net.Graph = testkit.Graph(n, func(i, j int) bool {
		alike := m.planted*kernel.Indicator(i%3 == j%3) + m.hidden*kernel.Indicator(i%2 == j%2)
		return random.Float64() < kernel.LogisticOf(-2.5-(m.planted+m.hidden)/2+effects[i]+effects[j]+alike)
	})
	return net
}

func TestItStopsAtTheTrueRungAndNamesNoDecoy(t *testing.T) {
	const networks = 40
	truths := []truth{{Uniform, 0, 0, 0}, {Degrees, 0, 0.6, 0}, {Attributes, 2.5, 0, 0}, {DegreesAndAttributes, 2.5, 0.6, 0}, {HiddenBlocks, 0, 0.6, 3}}
	random, decoys := rand.New(rand.NewPCG(1, 2)), 0.0
	for _, m := range truths {
		stopped, found := 0.0, 0
		for seed := range networks {
			e := testkit.Must(Network(t.Context(), m.draw(t, random), Options{Draws: 39, Seed: uint64(seed)}))
			stopped += kernel.Indicator(e.Final.Name == m.rung && e.Final.Passed())
			found += kernel.Bit(slices.Contains(e.Final.Terms, "same(planted)"))
			decoys += kernel.Indicator(slices.ContainsFunc(e.Terms, func(term *Term) bool { return term.Matters && term.attribute != "planted" }))
		}
		t.Logf("%s: of %d networks, %g stop there, and %d name the attribute; %g have named a decoy so far", m.rung, networks, stopped, found, decoys)
		if stopped < 0.95*float64(networks)-3*math.Sqrt(0.05*0.95*float64(networks)) {
			t.Errorf("%s: only %g of %d networks stop there", m.rung, stopped, networks)
		}
		if m.planted > 0 && 10*found < 9*networks {
			t.Errorf("%s: only %d of %d networks name the attribute", m.rung, found, networks)
		}
	}
	all := float64(networks * len(truths))
	if decoys > 0.05*all+2*math.Sqrt(0.05*0.95*all) {
		t.Errorf("%g of %g networks name a decoy", decoys, all)
	}
}

func TestTheParagraphOwnsUpToTheChoice(t *testing.T) {
	e := testkit.Must(Network(t.Context(), testnet.Karate(t), Options{Draws: 99, Seed: 1}))
	for _, phrase := range []string{"34 nodes and 78 edges", "same club", "same data"} {
		if !strings.Contains(e.Paragraph, phrase) {
			t.Errorf("%q is not in: %s", phrase, e.Paragraph)
		}
	}
}
