package covariate

import (
	"cmp"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/network"
)

// Groups gathers nodes whose attributes are alike, so that block probabilities
// can stand in for those of a logistic model.
type Groups struct {
	labels   []int32
	count    int
	examples []network.Edge // examplesPerPair for each pair of groups
}

// The examples of two groups lie on a Fibonacci lattice.
const examplesPerPair, lattice = 13, 8

// Group cuts the nodes into at most so many groups, along the columns with the largest
// effects. It returns nil if a column is not made from the nodes' attributes.
func (x *Columns) Group(coef []float64, most int) *Groups {
	if !x.FromNodes() {
		return nil
	}
	all := make([]int32, x.N())
	for i := range all {
		all[i] = int32(i)
	}
	parts := []part{x.partOf(all, coef)}
	for len(parts) < most {
		slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.spread, a.spread) })
		worst := parts[0]
		if worst.spread == 0 {
			break
		}
		parts[0] = x.partOf(worst.nodes[:worst.cut], coef)
		parts = append(parts, x.partOf(worst.nodes[worst.cut:], coef))
	}
	g := &Groups{labels: make([]int32, x.N()), count: len(parts)}
	for a, p := range parts {
		for _, i := range p.nodes {
			g.labels[i] = int32(a)
		}
		for _, q := range parts[:a+1] {
			g.addExamples(p.nodes, q.nodes)
		}
	}
	return g
}

// A part is some nodes, in order of the attribute that matters most among them, and where to cut them.
type part struct {
	nodes  []int32
	cut    int
	spread float64 // roughly, the squares of the log odds that their attribute explains
}

func (x *Columns) partOf(nodes []int32, coef []float64) part {
	var widest []float64
	p := part{nodes: nodes}
	for k, c := range x.columns {
		low, high := math.Inf(1), math.Inf(-1)
		for _, i := range nodes {
			low, high = min(low, c.values[i]), max(high, c.values[i])
		}
		effect := coef[k] * min(high-low, c.high-c.low)
		spread := effect * effect * float64(len(nodes))
		if spread > p.spread {
			widest, p.spread = c.values, spread
		}
	}
	if widest == nil {
		return p
	}
	slices.SortFunc(nodes, func(i, j int32) int { return cmp.Or(cmp.Compare(widest[i], widest[j]), cmp.Compare(i, j)) })
	middle := (widest[nodes[0]] + widest[nodes[len(nodes)-1]]) / 2
	p.cut = max(1, slices.IndexFunc(nodes, func(i int32) bool { return widest[i] > middle }))
	return p
}

// addExamples picks pairs that are spread evenly over two groups.
func (g *Groups) addExamples(from, to []int32) {
	for k := range examplesPerPair {
		a := (2*k + 1) * len(from) / (2 * examplesPerPair)
		b := (2*(k*lattice%examplesPerPair) + 1) * len(to) / (2 * examplesPerPair)
		if from[a] == to[b] {
			b = (b + 1) % len(to)
		}
		g.examples = append(g.examples, network.Edge{From: from[a], To: to[b]})
	}
}

// Count returns the number of groups.
func (g *Groups) Count() int { return g.count }

// Average returns about the means of p between the groups, scaled to expect so many edges.
func (g *Groups) Average(p model.Probabilities, edges int) *model.Blocks {
	values := make([]float64, len(g.examples))
	p.Pairs(g.examples, values)
	b := model.NewBlocks(g.labels, g.count)
	for k := range g.count {
		for l := range k + 1 {
			for _, value := range values[:examplesPerPair] {
				b.Probs[k][l] += value / examplesPerPair
			}
			b.Probs[l][k], values = b.Probs[k][l], values[examplesPerPair:]
		}
	}
	scale := float64(edges) / b.ExpectedEdges()
	for _, row := range b.Probs {
		for l := range row {
			row[l] = min(scale*row[l], (1+row[l])/2)
		}
	}
	return b
}
