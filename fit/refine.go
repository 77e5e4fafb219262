package fit

import (
	"cmp"
	"context"
	"slices"

	"simstudy/motif"
	"simstudy/network"
)

const (
	refineRounds = 100  // at most; a handful is usual
	leastGain    = 1    // a smaller fall in χ² is noise
	leastShare   = 0.03 // of the round's best gain; lesser moves wait for the refit
)

// Refine moves single nodes between the blocks of start to lower χ², the sum of
// Z_F² over the motifs (by default [motif.Default]), as Röllin (2022) proposes.
// It returns the [MLE] for the final labels, whose χ² is never higher than for
// those of start. That χ² has been minimised, so it no longer has the χ² law.
//
// A round weighs every move under fixed probabilities, makes the best ones and
// refits. It takes O(kn²) time, besides finding common neighbours.
func Refine(ctx context.Context, g *network.Graph, start *BlockFit, motifs []motif.Motif) (*BlockFit, error) {
	if len(motifs) == 0 {
		motifs = motif.Default
	}
	r := &refiner{graph: g, motifs: motifs, counter: motif.NewCounter(motifs...)}
	best, err := r.score(ctx, start.Labels, start.K())
	for round := 0; err == nil && round < refineRounds && best.K() > 1; round++ {
		var next scoredFit
		next, err = r.improve(ctx, best)
		if next.BlockFit == nil {
			break
		}
		best = next
	}
	if err != nil {
		return nil, err
	}
	return best.BlockFit, nil
}

type refiner struct {
	graph   *network.Graph
	motifs  []motif.Motif
	counter *motif.Counter
	moving  movingCounts
	moves   []nodeMove
}

// nodeMove takes a node to a block, and lowers χ² by gain.
type nodeMove struct {
	node  int
	block int32
	gain  float64
}

// scoredFit is a fit with its centred counts.
type scoredFit struct {
	*BlockFit
	counts  motif.Values
	weights motif.Values // 1/variance, or 0 for a motif that is left out or cannot vary
}

func (f *scoredFit) chiSquared() (sum float64) {
	for m, count := range f.counts {
		sum += f.weights[m] * count * count
	}
	return sum
}

// improvesOn reports whether χ² is lower, and not because one of its terms is gone.
func (f *scoredFit) improvesOn(other scoredFit) bool {
	for m, weight := range other.weights {
		if weight > 0 && f.weights[m] == 0 {
			return false
		}
	}
	return roundToSingle(f.chiSquared()) < roundToSingle(other.chiSquared())
}

// roundToSingle drops the digits that vary with the processor, so that ties are ties on all.
func roundToSingle(x float64) float64 { return float64(float32(x)) }

// score fits the probabilities to a copy of the labels, and counts from scratch.
func (r *refiner) score(ctx context.Context, labels []int32, k int) (scoredFit, error) {
	f := scoredFit{BlockFit: MLE(r.graph, slices.Clone(labels), k)}
	variances, err := r.counter.Variances(ctx, &f.Blocks)
	if err != nil {
		return f, err
	}
	for _, m := range r.motifs {
		if variances[m] > 0 {
			f.weights[m] = 1 / variances[m]
		}
	}
	f.counts, err = r.counter.Centred(ctx, r.graph, &f.Blocks)
	return f, err
}

// improve returns a fit with a lower χ², or the zero value if it finds none.
func (r *refiner) improve(ctx context.Context, from scoredFit) (scoredFit, error) {
	if err := r.rankMoves(ctx, from); err != nil || len(r.moves) == 0 {
		return scoredFit{}, err
	}
	// Each move changes the worth of the others, so it is weighed again in its turn.
	made, current, least := r.moves[:0], from, max(leastGain, leastShare*r.moves[0].gain)
	for _, candidate := range r.moves {
		if candidate.gain < least || ctx.Err() != nil {
			break
		}
		r.moving.remove(candidate.node)
		move, after := r.bestMove(current)
		if move.gain >= least {
			made, current = append(made, move), after
		} else {
			move.block = r.moving.labels[move.node]
		}
		r.moving.insert(move.block)
	}
	// The moves were weighed under the old probabilities. Keep as many as refitting bears out.
	for ; len(made) > 0; made = made[:len(made)/2] {
		labels := slices.Clone(from.Labels)
		for _, move := range made {
			labels[move.node] = move.block
		}
		next, err := r.score(ctx, labels, from.K())
		if err != nil || next.improvesOn(from) {
			return next, err
		}
	}
	return scoredFit{}, ctx.Err()
}

// rankMoves lists each node's best move, if it is worth making, best first.
func (r *refiner) rankMoves(ctx context.Context, from scoredFit) error {
	r.moves = r.moves[:0]
	r.moving.reset(r.graph, from.BlockFit)
	for i := range from.Labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.moving.start(i)
	}
	for i, label := range from.Labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.moving.remove(i)
		move, _ := r.bestMove(from)
		if move.gain >= leastGain {
			r.moves = append(r.moves, move)
		}
		r.moving.insert(label)
	}
	slices.SortStableFunc(r.moves, func(a, b nodeMove) int { return cmp.Compare(b.gain, a.gain) })
	return nil
}

// bestMove returns the best block for the removed node, and the counts that follow.
func (r *refiner) bestMove(from scoredFit) (nodeMove, scoredFit) {
	m := &r.moving
	best, after := nodeMove{node: m.removed, block: m.labels[m.removed]}, from
	own := m.through(best.block)
	for b := range int32(from.K()) {
		if b == m.labels[m.removed] {
			continue
		}
		trial := from
		for k, count := range m.through(b) {
			trial.counts[k] += count - own[k]
		}
		gain := roundToSingle(from.chiSquared() - trial.chiSquared())
		if gain > best.gain {
			best.block, best.gain, after = b, gain, trial
		}
	}
	return best, after
}
