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
	best, err := r.judge(ctx, start.Labels, start.K())
	for round := 0; err == nil && round < refineRounds && best.K() > 1; round++ {
		var next judgedFit
		if next, err = r.improve(ctx, best); next.BlockFit == nil {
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

// judgedFit is a fit with its centred counts.
type judgedFit struct {
	*BlockFit
	counts  motif.Values
	weights motif.Values // 1/variance, or 0 for a motif that is left out or cannot vary
}

func (f *judgedFit) chiSquared() (sum float64) {
	for m, count := range f.counts {
		sum += f.weights[m] * count * count
	}
	return sum
}

// beats reports whether χ² is lower, and not because one of its terms is gone.
func (f *judgedFit) beats(other judgedFit) bool {
	for m, weight := range other.weights {
		if weight > 0 && f.weights[m] == 0 {
			return false
		}
	}
	return coarse(f.chiSquared()) < coarse(other.chiSquared())
}

// coarse drops the digits that vary with the processor, so that ties are ties on all.
func coarse(x float64) float64 { return float64(float32(x)) }

// judge fits the probabilities to a copy of the labels, and counts from scratch.
func (r *refiner) judge(ctx context.Context, labels []int32, k int) (judgedFit, error) {
	f := judgedFit{BlockFit: MLE(r.graph, slices.Clone(labels), k)}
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
func (r *refiner) improve(ctx context.Context, from judgedFit) (judgedFit, error) {
	if err := r.rankMoves(ctx, from); err != nil || len(r.moves) == 0 {
		return judgedFit{}, err
	}
	// Each move changes the worth of the others, so it is weighed again in its turn.
	made, current, least := r.moves[:0], from, max(leastGain, leastShare*r.moves[0].gain)
	for _, candidate := range r.moves {
		if candidate.gain < least || ctx.Err() != nil {
			break
		}
		r.moving.lift(candidate.node)
		move, after := r.bestMove(current)
		if move.gain >= least {
			made, current = append(made, move), after
		} else {
			move.block = r.moving.labels[move.node]
		}
		r.moving.place(move.block)
	}
	// The moves were weighed under the old probabilities. Keep as many as refitting bears out.
	for ; len(made) > 0; made = made[:len(made)/2] {
		labels := slices.Clone(from.Labels)
		for _, move := range made {
			labels[move.node] = move.block
		}
		if next, err := r.judge(ctx, labels, from.K()); err != nil || next.beats(from) {
			return next, err
		}
	}
	return judgedFit{}, ctx.Err()
}

// rankMoves lists each node's best move, if it is worth making, best first.
func (r *refiner) rankMoves(ctx context.Context, from judgedFit) error {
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
		r.moving.lift(i)
		if move, _ := r.bestMove(from); move.gain >= leastGain {
			r.moves = append(r.moves, move)
		}
		r.moving.place(label)
	}
	slices.SortStableFunc(r.moves, func(a, b nodeMove) int { return cmp.Compare(b.gain, a.gain) })
	return nil
}

// bestMove returns the best block for the lifted node, and the counts that follow.
func (r *refiner) bestMove(from judgedFit) (nodeMove, judgedFit) {
	m := &r.moving
	best, after := nodeMove{node: m.lifted, block: m.labels[m.lifted]}, from
	own := m.through(best.block)
	for b := range int32(from.K()) {
		if b == m.labels[m.lifted] {
			continue
		}
		trial := from
		for k, count := range m.through(b) {
			trial.counts[k] += count - own[k]
		}
		if gain := coarse(from.chiSquared() - trial.chiSquared()); gain > best.gain {
			best.block, best.gain, after = b, gain, trial
		}
	}
	return best, after
}
