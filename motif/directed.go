package motif

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Directed names the motifs of a directed graph: two arcs from a node, two to it, two in a
// row, both between a pair, a path of two with its shortcut, and a cycle of three.
var Directed = []string{"out-star", "in-star", "two-path", "mutual", "transitive", "cyclic"}

const (
	outStar = iota
	inStar
	twoPath
	mutual
	transitive
	cyclic
)

// DirectedValues holds a number for each of [Directed].
type DirectedValues [6]float64

// DirectedCounter finds the centred counts of directed graphs against some probabilities, in
// O(K³) time to start with, for K classes, and then a step for each path of two arcs. It is for one goroutine.
type DirectedCounter struct {
	// Variances are those of the counts. Each has mean 0, as that of mutual is taken from it.
	Variances DirectedValues

	arcs        *model.Arcs
	probs       weights
	sent, taken []float64 // by class: the expected degrees
	// By the classes of an arc's ends: what it adds with two probabilities to a transitive triple, and to a cyclic one.
	withTwo [2]weights
	empty   DirectedValues // the counts of the graph without arcs, before the degrees come in

	marks   []int32
	tallies [2]tally
}

// weights has a number for each ordered pair of distinct nodes, by their classes.
type weights [][]float64

func (c *DirectedCounter) tabulate(value func(a, b int) float64) weights {
	w := model.NewBlocks(nil, len(c.arcs.Sizes)).Probs
	for a, row := range w {
		for b := range row {
			row[b] = value(a, b)
		}
	}
	return w
}

// sum adds up a function of the classes over the ordered pairs of nodes.
func (c *DirectedCounter) sum(value func(a, b int) float64) (total float64) {
	for a := range c.arcs.Sizes {
		for b := range c.arcs.Sizes {
			total += c.arcs.Pairs(a, b) * value(a, b)
		}
	}
	return total
}

// rowSums returns the sum of the weights from a node of each class.
func (c *DirectedCounter) rowSums(w weights) (sums []float64) {
	for a, row := range w {
		sums = append(sums, kernel.Dot(row, c.arcs.Sizes)-row[a])
	}
	return sums
}

// paths returns for each pair the sum, over all third nodes, of x to the third times y from it.
func (c *DirectedCounter) paths(x, y weights) weights {
	w := c.tabulate(func(a, b int) float64 { return -x[a][a]*y[a][b] - x[a][b]*y[b][b] })
	for a, row := range x {
		for middle, first := range row {
			kernel.Axpy(first*c.arcs.Sizes[middle], y[middle], w[a])
		}
	}
	return w
}

// NewDirectedCounter returns a counter against p, whose opposite arcs are tied as in [model.Adjust].
func NewDirectedCounter(p model.Probabilities, reciprocity float64) *DirectedCounter {
	c := &DirectedCounter{arcs: model.ArcsOf(p)}
	forth := weights(c.arcs.Probs)
	back := c.tabulate(func(a, b int) float64 { return forth[b][a] })
	c.probs, c.sent, c.taken = forth, c.rowSums(forth), c.rowSums(back)
	through, toBoth, fromBoth := c.paths(forth, forth), c.paths(forth, back), c.paths(back, forth)
	c.withTwo[0] = c.tabulate(func(a, b int) float64 { return through[a][b] + toBoth[a][b] + fromBoth[a][b] })
	c.withTwo[1] = c.tabulate(func(a, b int) float64 { return through[b][a] })

	squares := c.sum(func(a, b int) float64 { return forth[a][b] * forth[a][b] })
	c.empty[outStar], c.empty[inStar] = -squares/2, -squares/2
	c.empty[twoPath] = -c.sum(func(a, b int) float64 { return forth[a][b] * back[a][b] })
	c.empty[mutual] = -c.empty[twoPath]/2 - c.sum(func(a, b int) float64 { return model.ArcCovariance(forth[a][b], back[a][b], reciprocity) })/2
	c.empty[transitive] = -c.sum(func(a, b int) float64 { return forth[a][b] * through[a][b] })
	c.empty[cyclic] = -c.sum(func(a, b int) float64 { return back[a][b] * through[a][b] }) / 3
	c.findVariances(reciprocity)
	return c
}

// findVariances pairs off the copies that lie on the same dyads. Each dyad
// gives a factor v if the two copies cross it alike, and the covariance if not.
func (c *DirectedCounter) findVariances(reciprocity float64) {
	p, sizes := c.probs, c.arcs.Sizes
	v := c.tabulate(func(a, b int) float64 { return p[a][b] * (1 - p[a][b]) })
	tie := c.tabulate(func(a, b int) float64 { return model.ArcCovariance(p[a][b], p[b][a], reciprocity) })
	sent, taken, tied := c.rowSums(v), c.rowSums(c.tabulate(func(a, b int) float64 { return v[b][a] })), c.rowSums(tie)
	squares := c.sum(func(a, b int) float64 { return v[a][b] * v[a][b] })
	c.Variances[outStar], c.Variances[inStar] = -squares/2, -squares/2
	c.Variances[twoPath] = -c.sum(func(a, b int) float64 { return v[a][b]*v[b][a] + tie[a][b]*tie[a][b] })
	for a, size := range sizes {
		c.Variances[outStar] += size * sent[a] * sent[a] / 2
		c.Variances[inStar] += size * taken[a] * taken[a] / 2
		c.Variances[twoPath] += size * (sent[a]*taken[a] + tied[a]*tied[a])
	}
	c.Variances[mutual] = c.sum(func(a, b int) float64 {
		return v[a][b]*v[b][a] + tie[a][b]*((1-2*p[a][b])*(1-2*p[b][a])-tie[a][b])
	}) / 2

	alike := c.paths(v, v)
	c.Variances[transitive] = c.sum(func(a, b int) float64 { return v[a][b] * alike[a][b] })
	c.Variances[cyclic] = c.sum(func(a, b int) float64 { return v[b][a] * alike[a][b] }) / 3
	if reciprocity == 0 {
		return
	}
	first, second, both := c.paths(tie, v), c.paths(v, tie), c.paths(tie, tie)
	c.Variances[transitive] += c.sum(func(a, b int) float64 { return (v[a][b]+tie[a][b])*(first[a][b]+second[a][b]) + tie[a][b]*both[a][b] })
	c.Variances[cyclic] += c.sum(func(a, b int) float64 { return tie[a][b] * both[a][b] }) / 3
}

// Fork returns a counter against the same probabilities, for another goroutine.
func (c *DirectedCounter) Fork() *DirectedCounter {
	forked := *c
	forked.marks, forked.tallies = nil, [2]tally{}
	return &forked
}

// Centred multiplies out each product of arcs less their probabilities, and gathers the terms by their number of arcs.
func (c *DirectedCounter) Centred(ctx context.Context, g *network.Graph) (DirectedValues, error) {
	counts, labels, degrees := c.empty, c.arcs.Labels, g.Degrees()
	for i, a := range labels {
		out, in := float64(degrees[i])-c.sent[a], float64(degrees[len(labels)+i])-c.taken[a]
		counts[outStar] += out * out / 2
		counts[inStar] += in * in / 2
		counts[twoPath] += out * in
	}
	g.EachReturned(func(arc network.Edge, returned bool) {
		a, b, both := labels[arc.From], labels[arc.To], kernel.Indicator(returned)
		counts[outStar] -= 0.5 - c.probs[a][b]
		counts[inStar] -= 0.5 - c.probs[a][b]
		counts[mutual] += both/2 - c.probs[b][a]
		counts[twoPath] -= both - 2*c.probs[b][a]
		// The last terms undo those of addTwoArcs in which the outer ends are one node.
		counts[transitive] += c.withTwo[0][a][b] + c.probs[a][a]*(1+both) + c.probs[b][b]
		counts[cyclic] += c.withTwo[1][a][b] + c.probs[a][a]*both
	})
	c.marks = buffer.Zeroed(c.marks, g.N())
	for i := 0; i < len(labels) && ctx.Err() == nil; i++ {
		c.addTwoArcs(&counts, g.Adjacency(), i)
		c.addThreeArcs(&counts, g.Adjacency(), i)
	}
	return counts, ctx.Err()
}

// A tally counts some nodes by class.
type tally struct {
	counts  []float64
	classes []int32 // those that it has any of
}

func (t *tally) set(arcs *model.Arcs, vertices []int32, first int32) {
	t.counts = buffer.Resized(t.counts, len(arcs.Sizes))
	for _, class := range t.classes {
		t.counts[class] = 0
	}
	t.classes = t.classes[:0]
	for _, v := range vertices {
		class := arcs.Labels[v-first]
		if t.counts[class] == 0 {
			t.classes = append(t.classes, class)
		}
		t.counts[class]++
	}
}

// between returns the sum of the probabilities from one tally's nodes to another's.
func (c *DirectedCounter) between(from, to *tally) (total float64) {
	for _, a := range from.classes {
		row, sum := c.probs[a], 0.0
		for _, b := range to.classes {
			sum += row[b] * to.counts[b]
		}
		total += from.counts[a] * sum
	}
	return total
}

// addTwoArcs takes the triples in which two arcs meet at node i, and a probability closes them.
func (c *DirectedCounter) addTwoArcs(counts *DirectedValues, adjacency network.Adjacency, i int) {
	n, out, in := len(c.arcs.Labels), &c.tallies[0], &c.tallies[1]
	out.set(c.arcs, adjacency.Of(i), int32(n))
	in.set(c.arcs, adjacency.Of(n+i), 0)
	counts[transitive] -= c.between(in, out) + c.between(out, out) + c.between(in, in)
	counts[cyclic] -= c.between(out, in)
}

// addThreeArcs takes the whole triples that start at node i.
func (c *DirectedCounter) addThreeArcs(counts *DirectedValues, adjacency network.Adjacency, i int) {
	const fromStart, toStart = 1, 1 << 16
	n, marks := int32(len(c.arcs.Labels)), c.marks
	mark := func(sign int32) {
		for _, receiver := range adjacency.Of(i) {
			marks[receiver] += sign * fromStart
		}
		for _, sender := range adjacency.Of(int(n) + i) {
			marks[n+sender] += sign * toStart
		}
	}
	mark(1)
	shortcuts, returns := 0, 0
	for _, middle := range adjacency.Of(i) {
		for _, end := range adjacency.Of(int(middle - n)) {
			shortcuts, returns = shortcuts+int(marks[end]%toStart), returns+int(marks[end]/toStart)
		}
	}
	mark(-1)
	counts[transitive] += float64(shortcuts)
	counts[cyclic] += float64(returns) / 3
}
