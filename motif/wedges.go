package motif

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// wedges finds the triangles and four-cycles of a sparse graph from its paths of
// two edges. Nodes are ranked by degree, and a path is followed only from its
// highest node (Chiba and Nishizeki, 1985), so an edge costs the smaller of its
// ends' degrees and hubs do no harm.
type wedges struct {
	order, ranks []int32
	lists        []list
	neighbours   []int32
	common       []int32 // for each lower neighbour, the triangles on that edge
	reached      []int   // the paths that reached each node, above a rising floor
	marks        []int32
}

// A list is a node's part of neighbours. Those of lower rank come first, and the
// others are appended once they have had their turn.
type list struct {
	start       int
	lower, size int32
}

func (l list) all(s []int32) []int32   { return s[l.start : l.start+int(l.size)] }
func (l list) below(s []int32) []int32 { return s[l.start : l.start+int(l.lower)] }

// rank sorts the nodes by degree, in linear time.
func (w *wedges) rank(degrees []int32) {
	n := len(degrees)
	w.order, w.ranks, w.marks = buffer.Resized(w.order, n), buffer.Resized(w.ranks, n), buffer.Zeroed(w.marks, n)
	w.reached = buffer.Resized(w.reached, n+1) // free until the walk
	kernel.SortByClass(degrees, w.order, w.reached)
	for rank, i := range w.order {
		w.ranks[i] = int32(rank)
	}
}

// listLower gives each node its neighbours of lower rank.
func (w *wedges) listLower(g *network.Graph) {
	w.rank(g.Degrees())
	w.lists = buffer.Zeroed(w.lists, g.N())
	ends := 0
	for i, degree := range g.Degrees() {
		w.lists[i].start = ends
		ends += int(degree)
	}
	w.neighbours, w.common = buffer.Resized(w.neighbours, ends), buffer.Zeroed(w.common, ends)
	for _, e := range g.Edges() {
		swap := (w.ranks[e.From] - w.ranks[e.To]) >> 31 & (e.From ^ e.To) // a branch would be mispredicted
		high := &w.lists[e.From^swap]
		w.neighbours[high.start+int(high.size)] = e.To ^ swap
		high.size++
		high.lower++
	}
}

// walk completes the lists, fills in common, and returns the number of four-cycles.
func (w *wedges) walk(ctx context.Context, g *network.Graph) (float64, error) {
	w.listLower(g)
	w.reached = buffer.Zeroed(w.reached, g.N())
	cycles, floor := 0, 0
	for turn, top := range w.order {
		if turn%64 == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		lower := w.lists[top].below(w.neighbours)
		for _, middle := range lower {
			list := &w.lists[middle]
			cycles += reach(w.reached, list.all(w.neighbours), floor)
			w.neighbours[list.start+int(list.size)] = top
			list.size++
		}
		w.closeTriangles(top, floor)
		floor += len(lower)
	}
	return float64(cycles), nil
}

// reach counts one more path to each of the ends, and returns how many were there before.
func reach(reached []int, ends []int32, floor int) int {
	before := 0
	for _, end := range ends {
		paths := max(reached[end], floor)
		before += paths
		reached[end] = paths + 1
	}
	return before - floor*len(ends)
}

// closeTriangles credits the edges of the triangles whose highest node is top.
func (w *wedges) closeTriangles(top int32, floor int) {
	lower, common, marks := w.lists[top].below(w.neighbours), w.lists[top].below(w.common), w.marks
	for k, node := range lower {
		common[k], marks[node] = int32(max(w.reached[node], floor)-floor), 1
	}
	for k, middle := range lower {
		if common[k] > 0 {
			list := w.lists[middle]
			opposite := list.below(w.common)
			for slot, end := range list.below(w.neighbours) {
				opposite[slot] += marks[end]
			}
		}
	}
	for _, node := range lower {
		marks[node] = 0
	}
}
