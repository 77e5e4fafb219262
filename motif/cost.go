package motif

import "simstudy/network"

// The path for block probabilities follows from fixed formulas, never from the
// machine, so that every machine rounds alike. They give seconds on a core with AVX2.

func bitRowSeconds(n, k float64) float64 {
	return 1e-9 * (n*n*(1+n/900) + n*(60+k*(15+k/5)))
}

func triangleSeconds(n float64) float64 { return 1e-9 * n * (50 + n*(0.4+n/3300)) }

func wedgeSeconds(n, k, edges, wedges float64) float64 {
	cacheMisses := min(3, 1+n*(k+20)/1e6)
	return 1e-9 * (n*(50+12*k) + edges*(35+k)*cacheMisses + wedges*0.6)
}

// countedWedgeSeconds is wedgeSeconds for a graph at hand.
func countedWedgeSeconds(g *network.Graph, k int) float64 {
	edges, wedges := float64(g.EdgeCount()), 0.0
	for _, degree := range g.Degrees() {
		wedges += min(float64(degree)*float64(degree), 2*edges) // a hub costs one look at each edge
	}
	return wedgeSeconds(float64(g.N()), float64(k), edges, wedges)
}

// Cost estimates the seconds and bytes that a [Counter] of these motifs takes for
// a graph of this density, against so many blocks, or 0 for other probabilities.
func Cost(motifs []Motif, nodes int, density float64, blocks int) (seconds, bytes float64) {
	n, k := float64(nodes), float64(blocks)
	edges := density * n * n / 2
	switch {
	case blocks == 0 && OnlyStars(motifs):
		return 1.5e-9 * n * n, n * n / 8
	case blocks == 0:
		return n * n * (3e-9 + 2.2e-11*n), n * (8.125*n + 1000)
	case OnlyStars(motifs):
		return 1e-9 * (n*(20+5*k) + min(5*edges, n*n*k/100)), 8*n*(k+1) + min(8*edges, n*n/8)
	}
	dense, sparse := bitRowSeconds(n, k), wedgeSeconds(n, k, edges, 4*edges*edges/max(n, 1))
	if dense <= sparse {
		return dense, 16*n*(k+2) + n*n/8
	}
	return sparse, 16*n*(k+4) + 24*edges
}

// TabulatedCost is like [Cost] without blocks, after [Tabulate], which takes sharedBytes at its peak.
func TabulatedCost(motifs []Motif, nodes int, density float64) (seconds, bytes, sharedBytes float64) {
	n := float64(nodes)
	if worthTabulating(motifs, density) {
		return n * n * (3e-9 + 3e-10*n*density), n * (n/8 + 8*n*density + 1100), 20 * n * n
	}
	seconds, bytes = Cost(motifs, nodes, density, 0)
	return seconds, bytes, 0
}

// RawCost is like [Cost], for [Counter.Raw].
func RawCost(motifs []Motif, nodes int, density float64) (seconds, bytes float64) {
	n := float64(nodes)
	if OnlyStars(motifs) {
		return 15e-9 * n, 20 * n
	}
	seconds, bytes = Cost(motifs, nodes, density, 1)
	if starsAndTriangles(motifs) {
		seconds = min(seconds, triangleSeconds(n))
	}
	return seconds, bytes
}

// PartsCost is like [Cost], for [Counter.Parts].
func PartsCost(motifs []Motif, nodes int, density float64, blocks int) (seconds, bytes float64) {
	rawSeconds, rawBytes := RawCost(motifs, nodes, density)
	seconds, bytes = Cost(motifs, nodes, density, blocks)
	switch {
	case blocks > 0 && among(motifs, Edge):
		return rawSeconds, rawBytes
	case blocks > 0 && among(motifs, Edge, Triangle):
		return rawSeconds, bytes
	}
	return rawSeconds + 4*seconds, rawBytes + bytes
}
