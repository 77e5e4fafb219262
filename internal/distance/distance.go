// Package distance counts the pairs of nodes at each distance, by breadth-first
// search from 512 nodes at once, with a bit for each.
package distance

import (
	"context"
	"math/bits"

	"simstudy/internal/buffer"
	"simstudy/network"
)

const (
	width = 512

	// A graph of more than exactUpTo nodes is searched from sampled nodes only.
	exactUpTo, sampled = 8192, 1024
)

// reach marks the sources that have reached a node.
type reach [width / 64]uint64

// Counter holds the memory of a search. The zero value is ready for one goroutine.
type Counter struct {
	now, next []reach
	found     []int   // the bits set at each node
	open      []int32 // the nodes that some source may yet reach
}

// Sources returns how many nodes a search starts from.
func Sources(nodes int) int {
	if nodes > exactUpTo {
		return sampled
	}
	return nodes
}

// Count returns the number of ordered pairs at each distance, with those that no
// path joins at 0. If only some nodes are sources, they are evenly spaced, and so are the pairs.
func (c *Counter) Count(ctx context.Context, g *network.Graph) ([]float64, error) {
	n := g.Space().Nodes
	sources := Sources(n)
	counts := []float64{float64(sources) * float64(n-1)}
	for first := 0; first < sources; first += width {
		batch := min(width, sources-first)
		c.start(g, first, batch)
		for distance := 1; ctx.Err() == nil; distance++ {
			reached := float64(c.spread(g, batch))
			if reached == 0 {
				break
			}
			if distance == len(counts) {
				counts = append(counts, 0)
			}
			counts[distance] += reached
			counts[0] -= reached
		}
	}
	return counts, ctx.Err()
}

func (c *Counter) start(g *network.Graph, first, batch int) {
	n := g.Space().Nodes
	c.now, c.found, c.open = buffer.Zeroed(c.now, n), buffer.Zeroed(c.found, n), c.open[:0]
	for k := range batch {
		node := (first + k) * n / Sources(n)
		c.now[node][k/64], c.found[node] = 1<<(k%64), 1
	}
	c.next = append(c.next[:0], c.now...)
	for node, degree := range g.Degrees()[g.N()-n:] {
		if degree > 0 {
			c.open = append(c.open, int32(node))
		}
	}
}

// spread goes one step further, and returns the number of new pairs.
func (c *Counter) spread(g *network.Graph, batch int) (reached int) {
	adjacency, receivers := g.Adjacency(), g.N()-len(c.now)
	open := c.open[:0]
	for _, node := range c.open {
		if c.found[node] == batch {
			c.next[node] = c.now[node]
			continue
		}
		found := gather(&c.next[node], c.now, node, adjacency.Of(receivers+int(node)))
		reached += found - c.found[node]
		c.found[node], open = found, append(open, node)
	}
	c.now, c.next, c.open = c.next, c.now, open
	return reached
}

// gather sets dst to the marks of a node and of those that lead to it, and counts them.
func gather(dst *reach, marks []reach, node int32, from []int32) (count int) {
	own := &marks[node]
	w0, w1, w2, w3, w4, w5, w6, w7 := own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7]
	for _, other := range from {
		m := &marks[other]
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|m[0], w1|m[1], w2|m[2], w3|m[3], w4|m[4], w5|m[5], w6|m[6], w7|m[7]
	}
	*dst = reach{w0, w1, w2, w3, w4, w5, w6, w7}
	for _, word := range dst {
		count += bits.OnesCount64(word)
	}
	return count
}
