package report

import (
	"fmt"
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/power"
)

// column is a numeric column of the summary, and what figures know about it.
type column struct {
	name, label string
	value       estimate
	interval    func(*power.Summary) (low, high float64) // 95%, for Monte Carlo error; may be nil
	theory      estimate                                 // may be nil
	references  []float64                                // what a well-calibrated test gives under h0
	proportion  bool                                     // lies in [0, 1]
	isLevel     bool                                     // is power where h0 holds
	byAlpha     bool                                     // differs between levels
}

type estimate func(*power.Summary) float64

// z95 is the half-width of a 95% interval, in standard errors.
const z95 = 1.959963984540054

// findColumn returns the summary's column of that name.
func findColumn(name string) (column, error) {
	c := describeColumn(name)
	c.name, c.value = name, power.NumericColumns()[name]
	if c.value == nil {
		return c, fmt.Errorf("the summary has no numeric column %q", name)
	}
	return c, nil
}

func describeColumn(name string) column {
	switch name {
	case "power":
		return column{
			label: "Power", proportion: true, byAlpha: true,
			interval: func(s *power.Summary) (float64, float64) { return s.PowerLo, s.PowerHi },
			theory:   func(s *power.Summary) float64 { return s.TheoryPower },
		}
	case "theory_power":
		return column{label: "Theoretical power", proportion: true, byAlpha: true}
	case "size":
		return column{label: "Size", proportion: true, byAlpha: true}
	case "power_lo", "power_hi", "power_mcse", "size_mcse", "alpha":
		return column{label: name, byAlpha: true}
	case "mean":
		return column{
			label:    "Mean of the statistic",
			interval: func(s *power.Summary) (float64, float64) { return meanInterval(s, s.Mean, s.SD) },
			theory:   func(s *power.Summary) float64 { return s.TheoryMean },
		}
	case "sd":
		return column{
			label: "Standard deviation of the statistic",
			interval: func(s *power.Summary) (float64, float64) {
				factor := math.Exp(z95 * s.SDMCSE / s.SD)
				return s.SD / factor, s.SD * factor
			},
			theory: func(s *power.Summary) float64 { return s.TheorySD },
		}
	case "z_mean":
		return column{
			label: "Mean of z", references: []float64{0},
			interval: func(s *power.Summary) (float64, float64) { return meanInterval(s, s.ZMean, s.ZSD) },
		}
	case "z_sd":
		return column{label: "Standard deviation of z", references: []float64{1}}
	case "ks":
		return column{label: "Kolmogorov distance to the limit law", proportion: true}
	case "p_l1":
		return column{label: "L1 distance of the p-values from uniform", proportion: true}
	case "accuracy":
		return column{label: "Share of labels recovered", proportion: true}
	case "density":
		return column{label: "Mean density"}
	case "undefined":
		return column{label: "Undefined replicates"}
	default:
		return column{label: name}
	}
}

// defined returns the number of replicates behind a row's estimates.
func defined(s *power.Summary) float64 { return float64(s.Replicates - s.Undefined) }

func meanInterval(s *power.Summary, mean, sd float64) (low, high float64) {
	margin := z95 * sd / math.Sqrt(defined(s))
	return mean - margin, mean + margin
}

// binomialBand returns where 95% of simulated powers fall, if the theoretical power is right.
func binomialBand(s *power.Summary) (low, high float64) {
	p, trials := s.TheoryPower, defined(s)
	if math.IsNaN(p) || trials == 0 {
		return math.NaN(), math.NaN()
	}
	law := distuv.Binomial{N: trials, P: p}
	quantile := func(probability float64) float64 {
		return float64(sort.Search(int(trials), func(k int) bool { return law.CDF(float64(k)) >= probability })) / trials
	}
	return quantile(0.025), quantile(0.975)
}
