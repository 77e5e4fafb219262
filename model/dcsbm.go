package model

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// DCSBM is the degree-corrected block model of Karrer and Newman (2011), with Bernoulli
// edges. Each node draws a block by the Proportions and, apart from that, a weight.
// A pair's probability is the entry of Probs for its blocks times both weights, capped at 1.
// A node of a directed graph has one weight for sending and another for receiving.
//
// A draw takes O(n + edges + K²) time.
type DCSBM struct {
	Proportions []float64
	Probs       [][]float64 // as in [SBM]
	Weights     Weights
	Adjust
}

// New returns the model on n vertices.
func (m DCSBM) New(n int) (Model, error) {
	blocks := SBM{Proportions: m.Proportions, Probs: m.Probs, Adjust: m.Adjust}
	if err := cmp.Or(m.check(n), m.checkDrawn(), blocks.checkProbs(), blocks.checkBlocks(n)); err != nil {
		return nil, err
	}
	if m.Weights.draw == nil {
		m.Weights = UniformWeights(1, 1)
	}
	s, err := m.solve()
	if err != nil {
		return nil, err
	}
	d := &correctedDrawer{DCSBM: m, space: m.space(n), probs: m.Probs, factor: s.factor}
	d.blocks[0] = blocks.graphon(n, "").blocks
	if m.Kind != network.Undirected {
		d.probs, d.blocks[1] = bothWays(m.Probs), SBM{Proportions: m.secondShares(), Probs: [][]float64{{1}}}.graphon(n, "").blocks
	}
	key := m.key("dcsbm", n, numbers("probs", slices.Concat(m.Probs...)...), numbers("proportions", m.Proportions...), m.Weights.key)
	form := Form{Draw: d.draw, Trusted: true, Blocks: len(d.probs), CorrectedBlocks: max(len(m.Probs), len(m.Probs[0])), Traits: []string{"weight"}}
	if slices.Min(slices.Concat(m.Probs...)) == slices.Max(slices.Concat(m.Probs...)) {
		form.CorrectedBlocks = 1
	}
	return m.masked(&plain{n: n, key: key, density: s.density, form: form}), nil
}

// checkDrawn refuses what a model without fixed probabilities cannot take.
func (a Adjust) checkDrawn() error {
	if a.Keep != nil {
		return errKeep
	}
	return nil
}

func (m DCSBM) secondShares() []float64 { return columnShares(m.Proportions, len(m.Probs[0])) }

func (m DCSBM) solve() (scaled, error) {
	weights, err := m.Weights.table()
	if err != nil {
		return scaled{}, err
	}
	shares := map[float64]float64{} // of the pairs, by their entry of Probs
	for a, row := range m.Probs {
		for b, p := range row {
			shares[p] += m.Proportions[a] * m.secondShares()[b]
		}
	}
	entries := slices.Sorted(maps.Keys(shares))
	return m.solveCapped(func(factor float64) (full, slope float64) {
		for _, p := range entries {
			capped, rest := weights.cappedParts(factor * p)
			full, slope = full+shares[p]*capped, slope+shares[p]*p*rest
		}
		return full, slope
	})
}

type correctedDrawer struct {
	DCSBM
	space  network.Space
	blocks [2]Partition // of each side
	probs  [][]float64  // between the blocks of the vertices
	factor float64
}

// A weightClass is vertices of one block whose weights are close.
type weightClass struct {
	span
	block int32
	peak  float64
}

func (m *correctedDrawer) draw(ctx context.Context, random *rand.Rand, sample *Sample) error {
	d, n := newDealer(random), m.space.Vertices()
	sample.Labels, sample.Traits = m.drawLabels(d, sample.Labels), slices.Grow(sample.Traits, n)[:n]
	m.Weights.draw(d, sample.Traits)
	order, classes := m.classify(sample.Labels, sample.Traits)
	weights := make([]float64, n)
	for k, v := range order {
		weights[k] = sample.Traits[v]
	}
	for k, a := range classes {
		for _, b := range classes[:k+1] {
			entry := m.factor * m.probs[a.block][b.block]
			ceiling, size := min(1, entry*a.peak*b.peak), pairsOf(a.span, b.span)
			if ceiling == 0 || ctx.Err() != nil {
				continue
			}
			walk := d.skipper(ceiling)
			for position, more := walk.next(size); more; position, more = walk.next(size) {
				i, j := pairAt(a.span, b.span, position)
				sample.Edges = append(sample.Edges, network.Edge{From: order[i], To: order[j]})
				sample.Edges = sample.Edges[:len(sample.Edges)-kernel.Bit(d.uniform()*ceiling >= entry*weights[i]*weights[j])]
			}
		}
	}
	m.finishLinks(d, sample)
	return ctx.Err()
}

func (m *correctedDrawer) drawLabels(d *dealer, labels []int32) []int32 {
	for v := range m.space.Vertices() {
		side := m.space.Side(v)
		if v >= m.space.Nodes {
			labels = append(labels, labels[v-m.space.Nodes]+int32(len(m.Probs)))
		} else {
			labels = append(labels, d.label(m.blocks[side])+int32(side*len(m.Probs)))
		}
	}
	return labels
}

// classify sorts the vertices by block, and by the leading bits of their weights. It takes
// fewer bits where the pairs of classes would outnumber the vertices.
func (m *correctedDrawer) classify(labels []int32, weights []float64) (order []int32, classes []weightClass) {
	const octaves = 24 // below the largest weight, past which all are in one class
	top, shift := math.Float64bits(slices.Max(weights)), 50
	for shift < 57 && math.Pow(float64(len(m.probs)*6<<52>>shift), 2) > float64(2*len(weights)) {
		shift++
	}
	steps := octaves<<52>>shift + 1
	keys, starts := make([]int32, len(weights)), make([]int, len(m.probs)*steps+1)
	for v, weight := range weights {
		keys[v] = labels[v]*int32(steps) + int32(min(uint64(steps-1), (top-math.Float64bits(weight+0))>>shift))
	}
	order = make([]int32, len(weights))
	kernel.SortByClass(keys, order, starts)
	for key := range len(starts) - 1 {
		c := weightClass{span: span{starts[key], starts[key+1]}, block: int32(key / steps)}
		for _, v := range order[c.first:c.end] {
			c.peak = max(c.peak, weights[v])
		}
		if c.peak > 0 {
			classes = append(classes, c)
		}
	}
	return order, classes
}

// finishLinks turns edges between the vertices of a directed graph into arcs.
func (m *correctedDrawer) finishLinks(d *dealer, sample *Sample) {
	if m.Kind != network.Directed {
		return
	}
	var arcs []network.Edge
	for _, e := range sample.Edges {
		if m.space.Allows(int(e.From), int(e.To)) {
			arcs = append(arcs, m.space.Link(e))
		}
	}
	sample.Edges = Reciprocate(sample.Edges[:0], arcs, m.Reciprocity, d.key.Named("reciprocity"), func(arc network.Edge) float64 {
		e := m.space.Edge(arc)
		return min(1, m.factor*m.probs[sample.Labels[e.From]][sample.Labels[e.To]]*sample.Traits[e.From]*sample.Traits[e.To])
	})
}
