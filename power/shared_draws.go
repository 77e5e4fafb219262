package power

import (
	"math"
	"slices"

	"simstudy/calibration"
)

// sharedRanks measures the error that a rejection rate owes to a critical value
// which the replicates share. It needs no law: the rate is simply read off at
// the ranks that would end a 95% interval for that value (Woodruff's method).
type sharedRanks struct {
	draws   int
	renewed bool            // after each draws replicates
	counts  map[float64]int // of the replicates, by p-value
	first   []witnessed     // the first replicates of a verdict, in order
}

type witnessed struct{ p, witness float64 }

// mostWitnessed replicates are enough to count a verdict's effective draws.
const mostWitnessed = 4096

// newSharedRanks returns nil for a test whose replicates share no draws.
func newSharedRanks(test PlannedTest, renewed bool) *sharedRanks {
	if !calibration.Named(test.Calibration).Shared {
		return nil
	}
	return &sharedRanks{draws: test.Draws, renewed: renewed, counts: map[float64]int{}}
}

func (r *sharedRanks) count(s *series) {
	for i, p := range s.p {
		if !math.IsNaN(p) {
			r.counts[p]++
		}
		if len(r.first) < mostWitnessed {
			r.first = append(r.first, witnessed{p, s.witness[i]})
		}
	}
}

func (r *sharedRanks) add(next *sharedRanks) {
	for p, count := range next.counts {
		r.counts[p] += count
	}
	r.first = append(r.first, next.first[:min(len(next.first), mostWitnessed-len(r.first))]...)
}

// margins returns how far below and above its estimate the rate at alpha could
// be, with 95% confidence, for the error of the draws alone.
func (r *sharedRanks) margins(alpha float64, replicates, tested int) (below, above float64) {
	// The draws are taken to be undefined as often as the replicates.
	draws := r.effectiveDraws(alpha) * float64(tested) / float64(replicates)
	reach, halfRank := z95*math.Sqrt(alpha*(1-alpha)/draws), 0.5/draws
	lowest, highest := alpha-reach+halfRank, alpha+reach+halfRank
	stretch := 1.0
	if slices.ContainsFunc(r.first, func(x witnessed) bool { return x.witness > 0 }) {
		// A graph beyond every draw of one row, however far, ties with the extremes of the
		// others. So a verdict's rate is read no lower than at half of alpha, and extended.
		stretch, lowest = max(1, (alpha-lowest)/(alpha/2)), max(lowest, alpha/2)
	}
	for p, count := range r.counts {
		switch {
		case p > lowest && p <= alpha:
			below += float64(count)
		case p > alpha && p <= highest:
			above += float64(count)
		}
	}
	scale := math.Sqrt(r.concentration(replicates)) / float64(tested)
	return scale * stretch * below, scale * above
}

// concentration returns the chance that two replicates have the same draws.
func (r *sharedRanks) concentration(replicates int) float64 {
	if !r.renewed {
		return 1
	}
	full, last := float64(r.draws)/float64(replicates), float64(replicates%r.draws)/float64(replicates)
	return float64(replicates/r.draws)*full*full + last*last
}

// effectiveDraws returns how many draws would give a test of one row the same error.
//
// A verdict has a critical value for each row, further out in the tail, and its
// power may hang on one of them alone. Two replicates of one row, with p-values
// of p or less, have the same witness with a chance of 1/(p·draws). That is
// solved for the draws, over the replicates near alpha.
func (r *sharedRanks) effectiveDraws(alpha float64) float64 {
	var near []int
	for i, x := range r.first {
		if x.witness > 0 && x.p > alpha/2 && x.p <= 2*alpha {
			near = append(near, i)
		}
	}
	pairs, matches := alpha*float64(r.draws), alpha // a start worth one match
	for k, i := range near {
		for _, j := range near[:k] {
			if r.renewed && i/r.draws != j/r.draws {
				continue
			}
			pairs++
			if r.first[i].witness == r.first[j].witness {
				matches += max(r.first[i].p, r.first[j].p)
			}
		}
	}
	return min(float64(r.draws), pairs/matches)
}
