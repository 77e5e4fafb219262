package model

import (
	"simstudy/network"
	"simstudy/stream"
)

// ArcCovariance returns that of two opposite arcs with these probabilities; see [Adjust.Reciprocity].
func ArcCovariance(p, q, reciprocity float64) float64 { return reciprocity * (min(p, q) - p*q) }

// Reciprocate turns independent arcs into reciprocal ones, and appends them to dst. In a tied
// pair the likelier arc stands as it was drawn, and the other can only go with it.
func Reciprocate(dst, arcs []network.Edge, reciprocity float64, key stream.Key, probability func(arc network.Edge) float64) []network.Edge {
	for _, arc := range arcs {
		word := 2 * uint64(network.PairIndex(arc.From, arc.To))
		if key.Uniform(word) >= reciprocity {
			dst = append(dst, arc)
			continue
		}
		back := network.Edge{From: arc.To, To: arc.From}
		p, q := probability(arc), probability(back)
		if p < q || p == q && arc.From > arc.To {
			continue
		}
		dst = append(dst, arc)
		if key.Uniform(word+1)*p < q {
			dst = append(dst, back)
		}
	}
	return dst
}

// ReciprocityOf returns the reciprocity at which a directed graph's mutual pairs are as
// many as expected, within 0 to 1. The blocks are those of a fit: a sender's class decides its class as a receiver.
func ReciprocityOf(g *network.Graph, classes *Blocks) float64 {
	sizes, split := classes.Sizes(), len(classes.Probs)/2
	var independent, room float64 // over ordered pairs
	for a, from := range sizes[:split] {
		for b, to := range sizes[:split] {
			if a == b {
				to--
			}
			p, q := classes.Probs[a][split+b], classes.Probs[b][split+a]
			independent += float64(from*to) * p * q
			room += float64(from*to) * ArcCovariance(p, q, 1)
		}
	}
	return max(0, min(1, (2*float64(g.Mutual())-independent)/max(room, 1e-300)))
}
