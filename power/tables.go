package power

import "simstudy/calibration"

// Tables are the results of a study, in the order of its cells and their tests.
type Tables struct {
	Axes         []string
	Texts        Texts
	Partial      bool // some cells are short of replicates, or absent
	Summary      []Summary
	Quantiles    []Quantiles
	Correlations []Correlation
	Undefined    []Undefined
}

// Subject says which cell and test a row of a table is about.
type Subject struct {
	Cell   int       // from 1
	Values []float64 // one for each axis
	Test   string    // one of the test's Rows
}

// Summary describes one test in one cell, at one level. Apart from Density, its
// estimates are over the replicates whose statistic is defined.
type Summary struct {
	Subject
	Alpha       float64 `column:"alpha"`
	Replicates  int     `column:"replicates"` // the undefined ones included
	Undefined   int     `column:"undefined"`
	Power       float64 `column:"power"`      // the share of p-values at or below Alpha
	PowerMCSE   float64 `column:"power_mcse"` // with the error of any shared draws
	PowerLo     float64 `column:"power_lo"`   // a 95% interval
	PowerHi     float64 `column:"power_hi"`
	TheoryPower float64 `column:"theory_power"`
	Mean        float64 `column:"mean"` // of the raw statistic, as simulated
	SD          float64 `column:"sd"`
	TheoryMean  float64 `column:"theory_mean"` // exact, under the truth
	TheorySD    float64 `column:"theory_sd"`
	NullMean    float64 `column:"null_mean"` // exact, under h0
	NullSD      float64 `column:"null_sd"`
	ZMean       float64 `column:"z_mean"`
	ZSD         float64 `column:"z_sd"`
	KS          float64 `column:"ks"`                // Kolmogorov distance from z to its limit law under h0
	PL1         float64 `column:"p_l1"`              // 2∫|ECDF(x) − x|dx of the p-values
	Density     float64 `column:"density"`           // the mean density of the graphs drawn
	Accuracy    float64 `column:"accuracy"`          // the mean share of labels recovered
	Blocks      float64 `column:"fitted_blocks"`     // the mean number of blocks fitted
	SDMCSE      float64 `column:"sd_mcse"`           // the standard error of SD, from the fourth moment
	UnderNull   bool    `column:"under_null"`        // the test's null holds, so that Power is its level
	Calibration string  `column:"calibration"`       // where the p-values come from; "" without any
	Draws       float64 `column:"calibration_draws"` // the most graphs that a simulated p-value is ranked among
	Size        float64 `column:"size"`              // the same test's rejection rate on graphs from h0
	SizeMCSE    float64 `column:"size_mcse"`
	Traits      string  `column:"traits"` // "fixed" or "redrawn", if the nodes have random traits
}

// FixedTraitsNote goes with any power whose Traits are fixed.
const FixedTraitsNote = "Traits are fixed: power holds for the covariates that this seed drew. Add traits: redrawn to the model to average over them."

// SharesDraws reports whether all the replicates were ranked among the same simulated graphs.
func (s *Summary) SharesDraws() bool { return calibration.Named(s.Calibration).Shared }

// Quantiles sets the quantiles of z beside those of its limit law under h0. The
// slices are of equal length, and may be shared between rows.
type Quantiles struct {
	Subject
	Prob        []float64 `column:"prob"`
	Theoretical []float64 `column:"theoretical"`
	Empirical   []float64 `column:"empirical"`
	// Power and Size are those at the level Prob.
	Power []float64 `column:"power"`
	Size  []float64 `column:"size"`
}

// Correlation is Pearson's, between two tests on the same graphs: of z, or of
// the raw statistic for a test without one. Each pair appears once.
type Correlation struct {
	Subject
	Other       string  `column:"other"`
	Correlation float64 `column:"correlation"`
}

// Undefined counts the replicates whose statistic has no value for one reason.
type Undefined struct {
	Subject
	Reason string  `column:"reason"`
	Count  int     `column:"count"`
	First  float64 `column:"replicate"` // the number of the first of them
}

// Replicates holds one test's results on consecutive graphs of one cell.
type Replicates struct {
	Subject
	Replicate []int64   `column:"replicate"` // from 1
	Edges     []int64   `column:"edges"`
	Statistic []float64 `column:"statistic"`
	Z         []float64 `column:"z"`
	P         []float64 `column:"p_value"`
	Accuracy  []float64 `column:"accuracy"`
	Reason    []string  `column:"reason"` // why the statistic is undefined, or ""
}
