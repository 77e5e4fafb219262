package model

import (
	"math"
	"math/bits"
	"slices"

	"simstudy/formula"
)

// Partition cuts the unit interval into parts, and finds positions in them quickly.
type Partition struct {
	ends  []float64
	first []int32 // the first part that meets each of many equal slots
}

// newPartition returns the partition with the given rising cuts, from 0 to 1.
func newPartition(cuts []float64) Partition {
	p := Partition{ends: cuts[1:], first: make([]int32, 16<<bits.Len(uint(len(cuts))))}
	part := int32(0)
	for slot := range p.first {
		for float64(slot)/float64(len(p.first)) >= p.ends[part] {
			part++
		}
		p.first[slot] = part
	}
	return p
}

// Locate sets dst[i] to the part that holds positions[i], which must be in [0, 1).
func (p Partition) Locate(dst []int32, positions []float64) {
	dst, slots := dst[:len(positions)], float64(len(p.first))
	for i, u := range positions {
		part := p.first[int(u*slots)]
		for u >= p.ends[part] {
			part++
		}
		dst[i] = part
	}
}

// Envelope bounds a graphon on the squares of a grid.
type Envelope struct {
	Partition
	Low, High [][]float64 // by the parts of the two positions
}

// Envelope returns bounds on a grid of about the given number of parts, cut where they help most.
func (g *Graphon) Envelope(parts int) Envelope {
	cuts := g.refine(parts)
	e := Envelope{Partition: newPartition(cuts)}
	parts = len(cuts) - 1
	for a := range parts {
		e.Low, e.High = append(e.Low, make([]float64, parts)), append(e.High, make([]float64, parts))
		for b := range a + 1 {
			bounds := g.bounds(between(cuts, a), between(cuts, b))
			e.Low[a][b], e.Low[b][a], e.High[a][b], e.High[b][a] = bounds.Lo, bounds.Lo, bounds.Hi, bounds.Hi
		}
	}
	return e
}

func between(cuts []float64, k int) formula.Interval {
	return formula.Interval{Lo: cuts[k], Hi: cuts[k+1]}
}

// refine adds cuts to those between blocks, each time halving the part across which the graphon varies most.
func (g *Graphon) refine(parts int) []float64 {
	cuts := slices.Compact(slices.Clone(g.cuts))
	if g.Form().Blockwise {
		return cuts
	}
	slack := func(u formula.Interval) float64 {
		const probes = 16
		total := 0.0
		for k := range probes {
			bounds := g.bounds(u, formula.Point((float64(k)+0.4)/probes))
			total += bounds.Hi - bounds.Lo
		}
		own := g.bounds(u, u) // what the probes miss along the diagonal
		return math.FMA(own.Hi-own.Lo, u.Hi-u.Lo, total/probes) * (u.Hi - u.Lo)
	}
	var slacks []float64
	for k := range len(cuts) - 1 {
		slacks = append(slacks, slack(between(cuts, k)))
	}
	for len(slacks) < parts && slices.Max(slacks) > 0 {
		k := slices.Index(slacks, slices.Max(slacks))
		cuts = slices.Insert(cuts, k+1, (cuts[k]+cuts[k+1])/2)
		slacks = slices.Replace(slacks, k, k+1, slack(between(cuts, k)), slack(between(cuts, k+1)))
	}
	return cuts
}

// bounds returns the range of the graphon where u and v each stay within a block.
func (g *Graphon) bounds(u, v formula.Interval) formula.Interval {
	var bounds formula.Interval
	if g.phi != nil {
		bounds = g.phi.Bounds(u, v).Times(formula.Point(g.factor))
	} else {
		var blocks [2]int32
		g.blocks.Locate(blocks[:], []float64{u.Lo, v.Lo})
		bounds = formula.Point(g.probs[blocks[0]][blocks[1]])
		if g.degree != nil {
			bounds = bounds.Times(g.degree.Bounds(u, u)).Times(g.degree.Bounds(v, v))
		}
	}
	return formula.Interval{Lo: min(max(0, bounds.Lo), 1), Hi: min(max(0, bounds.Hi), 1)}
}
