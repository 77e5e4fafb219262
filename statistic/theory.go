package statistic

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Tail says which values of z count against h0.
type Tail string

// The tails. A row with NoTail is only described, and has no p-value.
const (
	NoTail Tail = ""
	Upper  Tail = "upper"
	Lower  Tail = "lower"
	Both   Tail = "both"
)

// Law is a continuous distribution, such as those of gonum's distuv.
type Law interface {
	CDF(x float64) float64
	Survival(x float64) float64
	Quantile(p float64) float64
}

// Normal is the standard normal law, accurate far into both tails.
var Normal Law = normal{distuv.UnitNormal}

type normal struct{ distuv.Normal }

func (normal) CDF(x float64) float64      { return math.Erfc(-x/math.Sqrt2) / 2 }
func (normal) Survival(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 }

// Moments are the mean and standard deviation of a statistic.
type Moments struct{ Mean, SD float64 }

// Unknown returns the moments of a statistic for which no formula is known.
func Unknown() Moments { return Moments{math.NaN(), math.NaN()} }

// Theory is what is known of one row without simulation.
type Theory struct {
	Null  Moments // of the statistic under h0
	Truth Moments // of the statistic under the truth
	Law   Law     // the limit law of z under h0; nil if there is none
	Tail  Tail
	// ByDraws says that the simulated graphs give the null moments that the
	// statistic lacks, and the centre from which both tails are measured.
	ByDraws bool
	// NormalPower says that the p-value is asymptotic and the statistic is
	// asymptotically normal under the truth, so that Power applies.
	NormalPower bool
}

// PValue returns the asymptotic p-value of z, or NaN if there is no law or no tail.
func (t Theory) PValue(z float64) float64 {
	if t.Law == nil {
		return math.NaN()
	}
	switch t.Tail {
	case Upper:
		return t.Law.Survival(z)
	case Lower:
		return t.Law.CDF(z)
	case Both:
		return 2 * min(t.Law.Survival(z), t.Law.CDF(z))
	default:
		return math.NaN()
	}
}

// Power returns the asymptotic power at level alpha, or NaN if none is known.
func (t Theory) Power(alpha float64) float64 {
	if !t.NormalPower || t.Tail == NoTail || !(t.Null.SD > 0) {
		return math.NaN()
	}
	if t.Tail == Both {
		alpha /= 2
	}
	margin := -Normal.Quantile(alpha) * t.Null.SD
	shift := t.Truth.Mean - t.Null.Mean
	power := 0.0
	if t.Tail != Lower {
		power += Normal.Survival((margin - shift) / t.Truth.SD)
	}
	if t.Tail != Upper {
		power += Normal.CDF((-margin - shift) / t.Truth.SD)
	}
	return power
}

// NormalScore returns the z whose upper tail is a p-value. It is finite even for 0 and 1.
func NormalScore(p float64) float64 { return -Normal.Quantile(max(1e-300, min(p, 1-1e-15))) }
