package model

import (
	"context"
	"math"

	"simstudy/formula"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// A gridPlan finds a latent model's edges on grids that halve in fineness, after Bringmann,
// Keusch and Lengler (2019). The finest takes the pairs in cells that touch. Each grid then takes those whose cells
// do not touch, although their cells in the next grid do. They are at least a cell apart, which bounds their probability.
type gridPlan struct {
	Latent
	factor    float64
	axes      int     // the first coordinates, which the grids cut
	low, side float64 // of the cube that they cover
	stages    []stage
}

// A stage takes some of the pairs of cells of one grid.
type stage struct {
	cells          int // along each axis
	touching, last bool
	ceiling        float64
}

func (m Latent) planGrids(n int, factor float64) *gridPlan {
	p := &gridPlan{Latent: m, factor: factor, axes: min(m.Dim, 3), side: 1}
	switch m.Positions {
	case sphere:
		p.low, p.side = -1, 2
	case normal:
		p.low, p.side = -4, 8
	}
	// Cells hold a node or more, and are no narrower than the kernel is high.
	cells := 1
	for math.Pow(float64(cells+1), float64(p.axes)) <= float64(n) && p.ceilingFrom(p.side/float64(cells+1)) <= p.ceilingFrom(0)/4 {
		cells++
	}
	halvings := 0
	for ; cells >= 8; halvings++ {
		cells /= 2
	}
	if cells < 4 || p.ceilingFrom(0) == 0 {
		cells = 1
	}
	p.stages = []stage{{cells: cells << halvings, touching: true, ceiling: p.ceilingFrom(0)}}
	for ; halvings >= 0 && cells > 1; halvings-- {
		count := cells << halvings
		p.stages = append(p.stages, stage{cells: count, last: halvings == 0, ceiling: p.ceilingFrom(p.side / float64(count) * (1 - 1e-12))})
	}
	return p
}

// ceilingFrom bounds the probability of the pairs that are at least so far apart.
func (p *gridPlan) ceilingFrom(distance float64) float64 {
	const pieces = 16 // bounds are tighter on short intervals
	longest, largestDot := p.diameter(), map[string]float64{sphere: 1, normal: 1e4}[p.Positions]
	dots := formula.Interval{Lo: -largestDot, Hi: largestDot}
	if largestDot == 0 {
		dots.Hi = float64(p.Dim)
	}
	ceiling := 0.0
	for piece := range pieces {
		end := math.FMA(longest-distance, math.Ldexp(1, piece+1-pieces), distance)
		if piece == pieces-1 && p.Positions == normal {
			end = 1e4
		}
		start := distance
		if piece > 0 {
			start = math.FMA(longest-distance, math.Ldexp(1, piece-pieces), distance)
		}
		ceiling = max(ceiling, p.Kernel.Bounds(formula.Interval{Lo: start, Hi: end}, dots).Hi)
	}
	if p.factor == 0 {
		return 0
	}
	return min(1, p.factor*ceiling*(1+1e-12))
}

// A linker holds the state of one stage of one draw.
type linker struct {
	*gridPlan
	stage
	walk   skipper
	sample *Sample

	order  []int32   // the nodes, by cell
	starts []int     // of each cell
	points []float64 // in that order

	count                   int // of the candidates that wait
	pairs                   [512]network.Edge
	distances, dots, values [512]float64
}

func (p *gridPlan) link(ctx context.Context, d *dealer, sample *Sample) error {
	l := &linker{gridPlan: p, sample: sample, order: make([]int32, len(sample.Traits)/p.coordinates()), points: make([]float64, len(sample.Traits))}
	for _, s := range p.stages {
		if s.ceiling == 0 {
			continue
		}
		l.stage, l.walk = s, d.skipper(s.ceiling)
		l.sortNodes()
		near := l.nearCells()
		for cell := 0; cell+1 < len(l.starts) && (cell%64 != 0 || ctx.Err() == nil); cell++ {
			if l.starts[cell] < l.starts[cell+1] {
				l.linkCell(cell, near)
			}
		}
		l.flush()
	}
	return ctx.Err()
}

func (l *linker) sortNodes() {
	size, total := l.coordinates(), 1
	for range l.axes {
		total *= l.cells
	}
	finest, keys := l.stages[0].cells, make([]int32, len(l.order))
	scale, coarsening := float64(finest)/l.side, finest/l.cells
	for node := range keys {
		for _, x := range l.sample.Traits[node*size:][:l.axes] {
			place := max(0, min(finest-1, int((x-l.low)*scale)))
			keys[node] = keys[node]*int32(l.cells) + int32(place)/int32(coarsening)
		}
	}
	l.starts = make([]int, total+1)
	kernel.SortByClass(keys, l.order, l.starts)
	for k, node := range l.order {
		for axis := range size {
			l.points[k*size+axis] = l.sample.Traits[int(node)*size+axis]
		}
	}
}

// A nearCell is a place along one axis that the stage may pair with another.
type nearCell struct {
	place   int
	touches bool
}

// nearCells lists those of each place.
func (l *linker) nearCells() [][]nearCell {
	touch := func(a, b, count int) bool {
		gap := max(a-b, b-a)
		return gap <= 1 || l.Positions == torus && gap == count-1
	}
	near := make([][]nearCell, l.cells)
	for place := range near {
		for offset := range min(l.cells, 7) {
			other := (place + offset - 3 + 3*l.cells) % l.cells
			touches := touch(place, other, l.cells)
			if touches || !l.touching && (l.last || touch(place/2, other/2, l.cells/2)) {
				near[place] = append(near[place], nearCell{other, touches})
			}
		}
	}
	return near
}

// linkCell takes the stage's pairs between a cell and those up to it.
func (l *linker) linkCell(cell int, near [][]nearCell) {
	lists := [3][]nearCell{{{0, true}}, {{0, true}}, {{0, true}}}
	for axis, rest := 2, cell; axis >= 3-l.axes; axis, rest = axis-1, rest/l.cells {
		lists[axis] = near[rest%l.cells]
	}
	own := span{l.starts[cell], l.starts[cell+1]}
	for _, x := range lists[0] {
		for _, y := range lists[1] {
			for _, z := range lists[2] {
				other := (x.place*l.cells+y.place)*l.cells + z.place
				if other <= cell && (x.touches && y.touches && z.touches) == l.touching {
					l.linkSpans(own, span{l.starts[other], l.starts[other+1]})
				}
			}
		}
	}
}

func (l *linker) linkSpans(a, b span) {
	if l.ceiling < 1 {
		size := pairsOf(a, b)
		for position, more := l.walk.next(size); more; position, more = l.walk.next(size) {
			l.consider(pairAt(a, b, position))
		}
		return
	}
	for i := a.first; i < a.end; i++ {
		for j := b.first; j < min(b.end, i); j++ {
			l.consider(i, j)
		}
	}
}

func (l *linker) consider(i, j int) {
	l.pairs[l.count] = network.Edge{From: int32(i), To: int32(j)}
	l.count++
	if l.count == len(l.pairs) {
		l.flush()
	}
}

// flush keeps each candidate with its probability over the ceiling.
func (l *linker) flush() {
	pairs, size, wrap := l.pairs[:l.count], l.coordinates(), l.Positions == torus
	for k, e := range pairs {
		l.distances[k], l.dots[k] = measure(l.points[int(e.From)*size:][:size], l.points[int(e.To)*size:], wrap)
	}
	l.Kernel.Eval(l.values[:l.count], l.distances[:], l.dots[:])
	l.walk.lanes.Uniforms(l.dots[:(l.count+7)&^7])
	kept := 0
	for k, e := range pairs {
		pairs[kept] = e
		kept += kernel.Bit(l.dots[k]*l.ceiling < l.factor*l.values[k])
	}
	for _, e := range pairs[:kept] {
		l.sample.Edges = append(l.sample.Edges, network.Edge{From: l.order[e.From], To: l.order[e.To]})
	}
	l.count = 0
}
