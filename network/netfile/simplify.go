package netfile

import (
	"slices"

	"simstudy/network"
)

// removed counts what it took to make a graph simple.
type removed struct {
	loops    int
	repeated int // edges listed again in the same direction
	reversed int // pairs listed in both directions
}

// simplify sorts the edges in place, and removes loops and duplicates.
func simplify(n int, edges []network.Edge) ([]network.Edge, removed) {
	// A counting sort files each edge under its larger end, as its smaller end
	// followed by a bit for the direction.
	var r removed
	next := make([]int, n+1)
	for _, e := range edges {
		next[max(e.From, e.To)+1]++
	}
	for i := range n {
		next[i+1] += next[i]
	}
	filed := make([]uint32, len(edges))
	for _, e := range edges {
		larger := max(e.From, e.To)
		filed[next[larger]] = uint32(min(e.From, e.To))<<1 | uint32(e.From-e.To)>>31
		next[larger]++
	}
	edges = edges[:0]
	start := 0
	for i, end := range next[:n] {
		row := filed[start:end]
		slices.Sort(row)
		for k, entry := range row {
			j := int32(entry >> 1)
			switch {
			case int(j) == i:
				r.loops++
			case k == 0 || entry>>1 != row[k-1]>>1:
				edges = append(edges, network.Edge{From: int32(i), To: j})
			case entry == row[k-1]:
				r.repeated++
			default:
				r.reversed++
			}
		}
		start = end
	}
	return edges, r
}
