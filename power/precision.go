package power

import (
	"math"

	"simstudy/gof"
)

// wilson returns Wilson's 95% interval for a proportion, or NaNs without trials.
func wilson(successes, trials int) (lo, hi float64) {
	const z = 1.959963984540054
	lower := func(k, n float64) float64 { return k * k / n / (k + z*z/2 + z*math.Sqrt(k*(n-k)/n+z*z/4)) }
	return lower(float64(successes), float64(trials)), 1 - lower(float64(trials-successes), float64(trials))
}

// rejections counts one row's p-values, and those at or below each alpha.
type rejections struct {
	tested   int
	rejected []int
}

func (r *rejections) count(pValues, alphas []float64) {
	if r.rejected == nil {
		r.rejected = make([]int, len(alphas))
	}
	r.tested += atMost(pValues, math.Inf(1))
	for i, alpha := range alphas {
		r.rejected[i] += atMost(pValues, alpha)
	}
}

func atMost(values []float64, limit float64) (count int) {
	for _, x := range values {
		if x <= limit {
			count++
		}
	}
	return count
}

// wanted returns how many replicates a cell needs, as far as its saved ones tell.
//
// Under a precision, the cell is looked at in stages whose sizes follow from
// its first replicates alone, so every run stops at the same one. A power is
// taken to be the value nearest ½ in its interval, so a run of zeros must be
// long before it counts as precise.
func (p *Plan) wanted(s *savedCell) (int, error) {
	if p.Precision == 0 {
		return p.Replicates, nil
	}
	var loaded batches
	rows := make([]rejections, len(s.Rows()))
	have, seen := s.prefix(), 0
	stage := min(p.stageOf(2/p.Precision), p.ceiling()) // about what a power of 0 needs
	for stage <= have && stage < p.Replicates {
		for seen < stage {
			next := block(seen/blockSize, stage).To
			if err := s.loadRows(Range{seen, next}, 0, len(rows), &loaded); err != nil {
				return 0, err
			}
			for i, row := range loaded.rows {
				rows[i].count(row.p, p.Alphas)
			}
			seen = next
		}
		needed := p.stageOf(min(p.needed(rows, loaded.rows, seen), 2*float64(seen)))
		if needed <= stage {
			break
		}
		stage = needed
	}
	return stage, nil
}

// needed returns the replicates that the least precise power seems to need.
// A cell that has no power to go by needs them all.
func (p *Plan) needed(rows []rejections, loaded []*series, seen int) float64 {
	most := 0.0
	for i, row := range rows {
		if row.tested == 0 {
			if loaded[i].theory.Tail != gof.NoTail {
				return math.Inf(1)
			}
			continue
		}
		for _, rejected := range row.rejected {
			lo, hi := wilson(rejected, row.tested)
			power := min(max(0.5, lo), hi)
			most = max(most, power*(1-power)/(p.Precision*p.Precision)*float64(seen)/float64(row.tested))
		}
	}
	if most == 0 {
		return math.Inf(1)
	}
	return most
}

// stageOf rounds a number of replicates up to hundreds, within the study's limit.
func (p *Plan) stageOf(replicates float64) int {
	return int(min(100*math.Ceil(replicates/100*(1-1e-12)), float64(p.Replicates)))
}

// ceiling returns the most replicates that a cell can need, unless some are undefined.
func (p *Plan) ceiling() int {
	if p.Precision == 0 {
		return p.Replicates
	}
	return p.stageOf(0.25 / (p.Precision * p.Precision))
}
