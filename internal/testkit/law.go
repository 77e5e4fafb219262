package testkit

import (
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/network"
)

// EachGraph visits every graph of a tiny space.
func EachGraph(space network.Space, visit func(g *network.Graph)) {
	var dyads []network.Edge
	for i := range space.Vertices() {
		for j := range i {
			if space.Allows(i, j) {
				dyads = append(dyads, space.Link(network.Edge{From: int32(i), To: int32(j)}))
			}
		}
	}
	for chosen := range 1 << len(dyads) {
		var links []network.Edge
		for k, dyad := range dyads {
			if chosen>>k&1 == 1 {
				links = append(links, dyad)
			}
		}
		visit(space.New(links))
	}
}

// Code tells apart the graphs of up to 11 vertices.
func Code(g *network.Graph) (code uint64) {
	for _, e := range g.Edges() {
		code |= 1 << network.PairIndex(e.From, e.To)
	}
	return code
}

// Chance returns that of a graph whose dyads are independent. p takes the lower vertex first. In a
// directed graph, a share reciprocity of the pairs draw both their arcs from one uniform number.
func Chance(g *network.Graph, reciprocity float64, p func(i, j int) float64) float64 {
	space, chance := g.Space(), 1.0
	interval := func(i, j int) (low, high float64) { // of the uniform numbers that give the dyad its state
		if g.Bits().Has(i, j) {
			return 0, p(i, j)
		}
		return p(i, j), 1
	}
	for j := range space.Nodes {
		for i := range j {
			if space.Kind == network.Directed {
				a, b := interval(i, space.Nodes+j)
				c, d := interval(j, space.Nodes+i)
				chance *= (1-reciprocity)*(b-a)*(d-c) + reciprocity*max(0, min(b, d)-max(a, c))
			} else if space.Allows(i, j) {
				a, b := interval(i, j)
				chance *= b - a
			}
		}
	}
	return chance
}

// CheckLaw fails the test unless so many draws follow a law, given as weights by [Code]. It
// allows χ² to reach four standard errors, with the graphs expected less than five times taken together.
func CheckLaw(t testing.TB, law map[uint64]float64, draws int, draw func() *network.Graph) {
	t.Helper()
	counts, total := map[uint64]float64{}, 0.0
	for range draws {
		code := Code(draw())
		if law[code] == 0 {
			t.Fatalf("drew the impossible graph %b", code)
		}
		counts[code]++
	}
	for _, weight := range law {
		total += weight
	}
	var sum, cells, rareCount, rareExpected float64
	for code, weight := range law {
		expected := float64(draws) * weight / total
		if expected < 5 {
			rareCount, rareExpected = rareCount+counts[code], rareExpected+expected
			continue
		}
		sum, cells = sum+(counts[code]-expected)*(counts[code]-expected)/expected, cells+1
	}
	sum += (rareCount - rareExpected) * (rareCount - rareExpected) / max(5, rareExpected)
	if (distuv.ChiSquared{K: cells}).Survival(sum) < distuv.UnitNormal.Survival(4) {
		t.Errorf("χ² is %.1f over %.0f graphs", sum, cells)
	}
}
