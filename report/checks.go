package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/calibration"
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
	// leastKurtosis is about that of the degree statistics on sparse graphs.
	leastKurtosis = 9
	// leastDegree is the mean degree below which a variance can rest on subgraphs
	// too rare to have been drawn at all, so that no sample can check it.
	leastDegree = 2
)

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
	quantities  []string     // that were compared
	flagged     []comparison // the clearest first
}

// flagSignificant keeps the comparisons that pass Bonferroni's bound.
func flagSignificant(all []comparison) finding {
	f := finding{comparisons: len(all)}
	for _, c := range all {
		name := strings.Replace(c.quantity, "sd", "standard deviation", 1)
		if !slices.Contains(f.quantities, name) {
			f.quantities = append(f.quantities, name)
		}
		if c.p < falseAlarms/float64(len(all)) {
			f.flagged = append(f.flagged, c)
		}
	}
	slices.SortStableFunc(f.flagged, func(a, b comparison) int { return cmp.Compare(a.p, b.p) })
	return f
}

// checkLevels compares rejection rates under h0 with alpha. A size that several cells share counts once.
func (d *dataset) checkLevels() finding {
	type size struct {
		test                       string
		alpha, rate, standardError float64
	}
	var all []comparison
	seen := map[size]bool{}
	for _, r := range d.rows {
		if r.UnderNull && !math.IsNaN(r.Power) {
			all = append(all, comparison{r, "level", r.Power, r.Alpha, levelP(r.Summary)})
			seen[size{r.Test, r.Alpha, r.Power, r.PowerMCSE}] = true
		}
	}
	for _, r := range d.rows {
		key := size{r.Test, r.Alpha, r.Size, r.SizeMCSE}
		if !math.IsNaN(r.Size) && !seen[key] {
			all = append(all, comparison{r, "size", r.Size, r.Alpha, levelP(sizeAsPower(r.Summary))})
			seen[key] = true
		}
	}
	return flagSignificant(all)
}

// sizeAsPower returns a row whose power is this one's size, from as many graphs as its error is worth.
func sizeAsPower(s *power.Summary) *power.Summary {
	size := *s
	size.Power = s.Size
	if s.SizeMCSE > 0 {
		size.Replicates, size.Undefined = int(math.Round(s.Size*(1-s.Size)/(s.SizeMCSE*s.SizeMCSE))), 0
	}
	return &size
}

// checkTheory compares simulated power with the asymptotic formula, and simulated moments with exact ones.
func (d *dataset) checkTheory() finding {
	var all []comparison
	for _, r := range d.rows {
		gap := math.Abs(r.Power - r.TheoryPower)
		if !r.UnderNull && !math.IsNaN(gap) {
			c := comparison{r, "power", r.Power, r.TheoryPower, 1}
			if gap >= leastPowerGap {
				c.p = binomialP(r.Summary, r.TheoryPower)
			}
			all = append(all, c)
		}
		// Exact moments are over all graphs, and are the same at each alpha.
		if r.Undefined == 0 && r.Replicates >= leastForMoments && r.levels[d.alpha] == 0 {
			all = append(all, d.compareMoments(r)...)
		}
	}
	return flagSignificant(all)
}

// compareMoments takes the larger of the standard errors that the sample and
// theory suggest: a sample that misses a heavy tail understates its own.
func (d *dataset) compareMoments(r row) []comparison {
	if !(r.TheorySD > 0 && r.SD > 0) {
		return nil
	}
	replicates := float64(r.Replicates)
	twoSided := func(z float64) float64 { return 2 * gof.Normal.Survival(math.Abs(z)) }
	meanError := max(r.TheorySD, r.SD) / math.Sqrt(replicates)
	logSDError := max(r.SDMCSE/r.SD, math.Sqrt((leastKurtosis-1)/(4*replicates)))
	mean := comparison{r, "mean", r.Mean, r.TheoryMean, twoSided((r.Mean - r.TheoryMean) / meanError)}
	n := d.find("n")
	if n != none && (r.Values[n]-1)*min(r.Density, 1-r.Density) < leastDegree {
		return []comparison{mean}
	}
	return []comparison{mean, {r, "sd", r.SD, r.TheorySD, twoSided(math.Log(r.SD/r.TheorySD) / logSDError)}}
}

// levelP returns the two-sided p-value of a row's rejections, if its test holds its level.
func levelP(s *power.Summary) float64 {
	if math.IsNaN(s.Draws) || calibration.Named(s.Calibration).LimitLaw {
		return binomialP(s, s.Alpha)
	}
	// A Monte Carlo p-value rejects when it takes one of the lowest ranks.
	ranks := math.Floor(s.Alpha*(s.Draws+1) + 1e-9)
	if ranks == 0 || !s.SharesDraws() {
		return binomialP(s, ranks/(s.Draws+1))
	}
	// Shared draws give all replicates the same random level, so the count is beta-binomial.
	trials := defined(s)
	rejected := math.Round(s.Power * trials)
	// At least k are rejected if the k + ranks − 1 most extreme graphs hold fewer than ranks draws.
	atLeast := func(k float64) float64 {
		tail := 0.0
		for draws := range int(ranks) {
			tail += hypergeometric(float64(draws), k+ranks-1, s.Draws, trials)
		}
		return tail
	}
	return max(0, min(1, 2*min(atLeast(rejected), 1-atLeast(rejected+1))))
}

// hypergeometric returns the chance of taking k white balls when taking some from an urn.
func hypergeometric(k, taken, white, black float64) float64 {
	if k > min(taken, white) || taken-k > black {
		return 0
	}
	logChoose := combin.LogGeneralizedBinomial
	return math.Exp(logChoose(white, k) + logChoose(black, taken-k) - logChoose(white+black, taken))
}

// binomialP returns the exact two-sided p-value of a row's rejections, if their probability is p.
func binomialP(s *power.Summary, p float64) float64 {
	trials := defined(s)
	rejected := math.Round(s.Power * trials)
	atMost := distuv.Binomial{N: trials, P: p}.CDF(rejected)
	atLeast := distuv.Binomial{N: trials, P: 1 - p}.CDF(trials - rejected)
	return min(1, 2*min(atMost, atLeast))
}
