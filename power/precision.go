package power

import (
	"math"

	"simstudy/gof"
)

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
	rows := p.newRejections(s.PlannedCell)
	have, seen := s.prefix(), 0
	stage := min(p.stageOf(2/p.Precision), p.ceiling()) // about what a power of 0 needs
	for stage <= have && stage < p.Replicates {
		for seen < stage {
			next := block(seen/blockSize, stage).To
			if err := s.loadRows(Range{seen, next}, 0, len(rows), &loaded); err != nil {
				return 0, err
			}
			for i, row := range loaded.rows {
				rows[i].count(row)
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
		for alpha, rejected := range row.rejected {
			lo, hi := wilson(rejected, row.tested)
			power := min(max(0.5, lo), hi)
			needed := power * (1 - power) / (p.Precision * p.Precision) * float64(seen) / float64(row.tested)
			if p.RenewsDraws { // else no number of replicates lessens that error
				needed += float64(seen) * math.Pow(row.rate(alpha).sharedError/p.Precision, 2)
			}
			most = max(most, needed)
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

// ceiling returns the most replicates that a cell can need, unless some are
// undefined or shared draws add more error than to a normal statistic at 5%.
func (p *Plan) ceiling() int {
	if p.Precision == 0 {
		return p.Replicates
	}
	variance := 0.25
	if p.RenewsDraws {
		variance += 0.75
	}
	return p.stageOf(variance / (p.Precision * p.Precision))
}
