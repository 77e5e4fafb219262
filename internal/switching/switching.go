// Package switching is a Markov chain on the graphs with given degrees.
//
// A step picks two edges and proposes to swap one end of each. If that would give
// a loop or a duplicate the chain stays, and the step counts all the same. So the chain
// is reversible, and uniform on its graphs; trying again would favour some of them.
// Two arcs that would give a loop reverse their three-cycle, if they are in one.
package switching

import (
	"context"
	"math/bits"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// Start is a graph laid out for the chain. It is safe for concurrent use.
type Start struct {
	nodes   int
	ordered bool    // a pair may hold an arc each way
	ends    []int32 // edge k has the slots 2k and 2k + 1; a sender is in the first

	// A directed graph has its arcs first, by sender. If it keeps its mutual pairs, they follow as edges.
	firstArc []int32
	directed bool
}

// NewStart lays out a graph. With keepMutual, each node of a directed graph keeps its number of mutual ties too.
func NewStart(g *network.Graph, keepMutual bool) *Start {
	space := g.Space()
	s := &Start{nodes: space.Nodes, directed: space.Kind == network.Directed, ends: make([]int32, 0, 2*g.EdgeCount())}
	if !s.directed {
		for _, e := range g.Links() {
			s.ends = append(s.ends, e.From, e.To)
		}
		return s
	}
	var mutual []int32
	s.ordered, s.firstArc = !keepMutual, make([]int32, s.nodes+1)
	g.EachReturned(func(arc network.Edge, returned bool) {
		switch {
		case !returned || !keepMutual:
			s.ends = append(s.ends, arc.From, arc.To)
			s.firstArc[arc.From+1]++
		case arc.From < arc.To:
			mutual = append(mutual, arc.From, arc.To)
		}
	})
	for i := range s.nodes {
		s.firstArc[i+1] += s.firstArc[i]
	}
	s.ends = append(s.ends, mutual...)
	return s
}

// arcSlots returns the number of slots that belong to arcs.
func (s *Start) arcSlots() int {
	if !s.directed {
		return 0
	}
	return 2 * int(s.firstArc[s.nodes])
}

// Steps returns how many steps make the chain forget a graph of this space and size. It tries
// each edge five times over, and more in a dense graph, where most proposals fail.
func Steps(space network.Space, edges float64) int {
	free := 1 - edges/float64(space.Dyads())
	return 100 + int(5*edges/max(0.02, free*free))
}

// Chain holds the memory of one run at a time. The zero value is ready for [Chain.Reset].
type Chain struct {
	Start
	taken pairSet
	state uint64 // of the generator

	// Only slots of one pool swap their nodes. Without pools, all do.
	poolOf, slots []int32
	pools         []int // where each starts in slots
}

// Reset puts the chain at a start. Only nodes with the same label take each other's
// place, which keeps the edge counts between blocks. A bipartite graph needs labels that tell its sides.
func (c *Chain) Reset(start *Start, labels []int32, seed uint64) {
	ends := buffer.Resized(c.ends, len(start.ends))
	copy(ends, start.ends)
	c.Start, c.state = *start, seed
	c.ends = ends
	c.taken.reset(c.nodes, len(ends)/2, c.ordered)
	for slot := 0; slot < len(ends); slot += 2 {
		c.taken.add(c.taken.key(ends[slot], ends[slot+1]))
	}
	c.slots = c.slots[:0]
	if labels != nil || c.directed {
		c.fillPools(labels)
	}
}

// fillPools gives each label a pool for the ends of edges and one for receivers. Pool 0 has the senders, which stay.
func (c *Chain) fillPools(labels []int32) {
	c.poolOf, c.slots = buffer.Zeroed(c.poolOf, len(c.ends)), buffer.Resized(c.slots, len(c.ends))
	last, arcSlots := int32(0), c.arcSlots()
	for slot, node := range c.ends {
		if slot < arcSlots && slot%2 == 0 {
			continue
		}
		c.poolOf[slot] = 1 + int32(kernel.Bit(slot < arcSlots))
		if labels != nil {
			c.poolOf[slot] += 2 * labels[node]
		}
		last = max(last, c.poolOf[slot])
	}
	c.pools = buffer.Resized(c.pools, int(last)+2)
	kernel.SortByClass(c.poolOf, c.slots, c.pools)
}

// Run takes so many steps.
func (c *Chain) Run(ctx context.Context, steps int) error {
	const stretch = 1 << 18
	for ; steps > 0 && len(c.ends) > 0 && ctx.Err() == nil; steps -= stretch {
		c.run(min(steps, stretch))
	}
	return ctx.Err()
}

// picks is how many steps choose their slots together, so that their reads of memory overlap.
const picks = 64

func (c *Chain) run(steps int) {
	var chosen [picks][2]int32
	for ; steps > 0; steps -= picks {
		batch := chosen[:min(steps, picks)]
		c.pick(batch)
		if c.taken.isMatrix() {
			c.swapInMatrix(batch)
		} else {
			c.swapInTable(batch)
		}
	}
}

// pick chooses pairs of slots from the same pool, with the generator wyrand.
func (c *Chain) pick(chosen [][2]int32) {
	below := func(word uint32, limit int) int { return int(uint64(word) * uint64(limit) >> 32) }
	for k := range chosen {
		c.state += 0xa0761d6478bd642f
		high, low := bits.Mul64(c.state, c.state^0xe7037ed1a0b428db)
		first, second := uint32(high^low), uint32((high^low)>>32)
		if len(c.slots) == 0 {
			chosen[k] = [2]int32{int32(below(first, len(c.ends))), int32(below(second, len(c.ends)))}
			continue
		}
		movable := c.slots[c.pools[1]:]
		slot := movable[below(first, len(movable))]
		pool := c.slots[c.pools[c.poolOf[slot]]:c.pools[c.poolOf[slot]+1]]
		chosen[k] = [2]int32{slot, pool[below(second, len(pool))]}
	}
}

// swapInMatrix is [Chain.swapInTable] for a set that is a matrix of bits, whose steps are short enough to inline.
func (c *Chain) swapInMatrix(chosen [][2]int32) {
	ends, taken := c.ends, &c.taken
	for _, slots := range chosen {
		s, t := slots[0], slots[1]
		i, j, k, l := ends[s^1], ends[s], ends[t^1], ends[t]
		if i == l || k == j {
			c.reverseCycle(s, t)
			continue
		}
		first, second := taken.key(i, l), taken.key(k, j)
		if taken.bit(first)|taken.bit(second) == 0 {
			taken.flip(taken.key(i, j))
			taken.flip(taken.key(k, l))
			taken.flip(first)
			taken.flip(second)
			ends[s], ends[t] = l, j
		}
	}
}

// swapInTable swaps the nodes in each two slots, if it can.
func (c *Chain) swapInTable(chosen [][2]int32) {
	ends, taken := c.ends, &c.taken
	for _, slots := range chosen {
		i, j, k, l := ends[slots[0]^1], ends[slots[0]], ends[slots[1]^1], ends[slots[1]]
		taken.touch(taken.key(i, l), taken.key(k, j), taken.key(i, j), taken.key(k, l))
	}
	for _, slots := range chosen {
		s, t := slots[0], slots[1]
		i, j, k, l := ends[s^1], ends[s], ends[t^1], ends[t]
		if i == l || k == j {
			c.reverseCycle(s, t)
		} else if !taken.has(taken.key(i, l)) && !taken.has(taken.key(k, j)) {
			c.move(s, l)
			c.move(t, j)
		}
	}
}

// move puts a node in a slot.
func (c *Chain) move(slot, node int32) {
	c.taken.remove(c.taken.key(c.ends[slot^1], c.ends[slot]))
	c.taken.add(c.taken.key(c.ends[slot^1], node))
	c.ends[slot] = node
}

// reverseCycle takes the slots of two arcs of which one leads to the other, and reverses any three-cycle that they are in.
func (c *Chain) reverseCycle(s, t int32) {
	if int(s) >= c.arcSlots() {
		return
	}
	if c.ends[s] != c.ends[t^1] {
		s, t = t, s
	}
	i, j, k := c.ends[s^1], c.ends[s], c.ends[t]
	has := func(from, to int32) bool { return c.taken.has(c.taken.key(from, to)) }
	if c.ordered && (has(j, i) || has(k, j) || has(i, k)) {
		return
	}
	for u := 2*c.firstArc[k] + 1; u < 2*c.firstArc[k+1]; u += 2 {
		if c.ends[u] != i || c.poolOf[u] != c.poolOf[s] {
			continue
		}
		if c.ordered {
			c.move(s, k)
			c.move(t, i)
			c.move(u, j)
		}
		c.ends[s], c.ends[t], c.ends[u] = k, i, j
		return
	}
}

// AppendLinks appends those of the present graph.
func (c *Chain) AppendLinks(links []network.Edge) []network.Edge {
	for slot := 0; slot < len(c.ends); slot += 2 {
		links = append(links, network.Edge{From: c.ends[slot], To: c.ends[slot+1]})
		if c.directed && slot >= c.arcSlots() {
			links = append(links, network.Edge{From: c.ends[slot+1], To: c.ends[slot]})
		}
	}
	return links
}
