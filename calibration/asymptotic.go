package calibration

import (
	"cmp"

	"simstudy/sampler"
)

// Asymptotic takes p-values from a statistic's limit law.
type Asymptotic struct{}

// Describe implements [Calibration].
func (Asymptotic) Describe() Description { return Description{Name: "asymptotic", LimitLaw: true} }

// Check implements [Calibration].
func (Asymptotic) Check(Case) (sampler.Cost, error) { return sampler.Cost{}, nil }

// Prepare implements [Calibration].
func (Asymptotic) Prepare(Experiment) Ranker { return nil }

// Lei keeps the limit law, after a few draws from the fit have shifted and scaled
// the statistic to suit it (Lei, 2016). The statistic makes those draws itself.
type Lei struct {
	Draws int // for each graph; 50 by default
}

// Describe implements [Calibration].
func (c Lei) Describe() Description {
	return Description{Name: "lei-bootstrap", Draws: cmp.Or(c.Draws, 50), LimitLaw: true}
}

// Check implements [Calibration].
func (c Lei) Check(Case) (sampler.Cost, error) { return sampler.Cost{}, checkDraws(c.Describe().Draws) }

// Prepare implements [Calibration].
func (Lei) Prepare(Experiment) Ranker { return nil }
