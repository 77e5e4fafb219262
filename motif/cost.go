package motif

import "simstudy/network"

// The path for block probabilities follows from fixed formulas, never from the
// machine, so that every machine rounds alike. They give seconds on a core with AVX2.

func bitRowSeconds(n, k float64) float64 {
	return 1e-9 * (n*n*(0.75+n/1500) + n*k*(10+k/5))
}

func wedgeSeconds(n, k, edges, wedges float64) float64 {
	return 1e-9 * (n*(40+10*k) + edges*(25+k) + wedges*0.4)
}

func wedgesAreCheaper(g *network.Graph, k int) bool {
	n, edges, wedges := float64(g.N()), float64(g.EdgeCount()), 0.0
	for _, degree := range g.Degrees() {
		wedges += min(float64(degree)*float64(degree), 2*edges) // a hub costs one look at each edge
	}
	return wedgeSeconds(n, float64(k), edges, wedges) < bitRowSeconds(n, float64(k))
}

// Cost estimates the seconds and bytes that a [Counter] of these motifs takes for
// a graph of this density, against so many blocks, or 0 for other probabilities.
func Cost(motifs []Motif, nodes int, density float64, blocks int) (seconds, bytes float64) {
	n, k := float64(nodes), float64(blocks)
	edges := density * n * n / 2
	switch {
	case blocks == 0 && onlyStars(motifs):
		return 3e-9 * n * n, n * n / 8
	case blocks == 0:
		return n * n * (4e-9 + 2e-11*n), n * (8.125*n + 1000)
	case onlyStars(motifs):
		return 1e-9 * (n*(20+5*k) + min(5*edges, n*n*k/100)), 8*n*(k+1) + min(8*edges, n*n/8)
	}
	dense, sparse := bitRowSeconds(n, k), wedgeSeconds(n, k, edges, 4*edges*edges/max(n, 1))
	if dense <= sparse {
		return dense, 16*n*(k+2) + n*n/8
	}
	return sparse, 16*n*(k+4) + 24*edges
}
