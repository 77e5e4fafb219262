package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
	"simstudy/power"
)

const (
	// falseAlarms bounds the chance that a list flags anything in a study where
	// nothing is wrong. It is shared equally between the list's comparisons.
	falseAlarms = 0.01
	// leastPowerGap keeps a power that is off by a trifle from being flagged.
	leastPowerGap = 0.01
	// leastForMoments is the number of replicates from which means and standard deviations are compared.
	leastForMoments = 100

	sizeAdjusted = "size-adjusted"
)

// markNulls finds the rows whose null hypothesis holds. A truth can equal h0
// without being written the same, as with a coefficient of 0, and some tests
// have a null of their own: exact moments show both.
func markNulls(rows []row) {
	agree := map[int]bool{} // for each cell with exact moments
	for _, r := range rows {
		if same, known := sameMoments(r.Summary); known {
			others, seen := agree[r.Cell]
			agree[r.Cell] = same && (others || !seen)
		}
	}
	for k, r := range rows {
		same, known := sameMoments(r.Summary)
		rows[k].null = same || !known && (r.UnderNull || agree[r.Cell])
	}
}

// sameMoments reports whether the statistic has the same exact mean and sd under the truth as under h0.
func sameMoments(s *power.Summary) (same, known bool) {
	gap := math.Abs(s.TheoryMean-s.NullMean) + math.Abs(s.TheorySD-s.NullSD)
	return gap <= 1e-6*s.NullSD, !math.IsNaN(gap)
}

// comparison sets an estimate beside the value that it should have.
type comparison struct {
	row
	quantity            string
	simulated, expected float64
	p                   float64 // two-sided
}

// finding is the outcome of one kind of check over a whole study.
type finding struct {
	comparisons int
	flagged     []comparison // the clearest first
}

// judge keeps the comparisons that pass Bonferroni's bound.
func judge(all []comparison) finding {
	f := finding{comparisons: len(all)}
	for _, c := range all {
		if c.p < falseAlarms/float64(len(all)) {
			f.flagged = append(f.flagged, c)
		}
	}
	slices.SortStableFunc(f.flagged, func(a, b comparison) int { return cmp.Compare(a.p, b.p) })
	return f
}

// checkLevels compares rejection rates under h0 with alpha. Size-adjusted tests
// hold theirs by construction.
func (d *dataset) checkLevels() finding {
	var all []comparison
	for _, r := range d.rows {
		if r.null && !math.IsNaN(r.Power) && r.Calibration != sizeAdjusted {
			all = append(all, comparison{r, "level", r.Power, r.Alpha, binomialP(r.Summary, r.Alpha)})
		}
	}
	return judge(all)
}

// checkTheory compares simulated power with the asymptotic formula, and simulated moments with exact ones.
func (d *dataset) checkTheory() finding {
	var all []comparison
	for _, r := range d.rows {
		if gap := math.Abs(r.Power - r.TheoryPower); !r.null && !math.IsNaN(gap) {
			c := comparison{r, "power", r.Power, r.TheoryPower, 1}
			if gap >= leastPowerGap {
				c.p = binomialP(r.Summary, r.TheoryPower)
			}
			all = append(all, c)
		}
		// Exact moments are over all graphs, and are the same at each alpha.
		if r.Undefined == 0 && r.Replicates >= leastForMoments && r.levels[d.alpha] == 0 {
			all = append(all, compareMoments(r)...)
		}
	}
	return judge(all)
}

// compareMoments takes the larger of the standard errors that theory and the
// sample suggest: a sample that misses a heavy tail understates its own.
func compareMoments(r row) []comparison {
	if !(r.TheorySD > 0 && r.SD > 0) {
		return nil
	}
	replicates := float64(r.Replicates)
	twoSided := func(z float64) float64 { return 2 * gof.Normal.Survival(math.Abs(z)) }
	meanError := max(r.TheorySD, r.SD) / math.Sqrt(replicates)
	logSDError := max(r.SDMCSE/r.SD, 1/math.Sqrt(2*replicates))
	return []comparison{
		{r, "mean", r.Mean, r.TheoryMean, twoSided((r.Mean - r.TheoryMean) / meanError)},
		{r, "sd", r.SD, r.TheorySD, twoSided(math.Log(r.SD/r.TheorySD) / logSDError)},
	}
}

// binomialP returns the exact two-sided p-value of a row's rejections, if their probability is p.
func binomialP(s *power.Summary, p float64) float64 {
	trials := defined(s)
	rejected := math.Round(s.Power * trials)
	atMost := distuv.Binomial{N: trials, P: p}.CDF(rejected)
	atLeast := distuv.Binomial{N: trials, P: 1 - p}.CDF(trials - rejected)
	return min(1, 2*min(atMost, atLeast))
}
