package calibration

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/sampler"
)

// MonteCarlo is the parametric bootstrap. It ranks a graph among graphs drawn from
// its own fitted null, each of which is fitted and tested from scratch.
//
// It looks at the draws after 99, 199, 399 and so on, and stops if the p-value is
// clearly large. That can only turn a rejection at 10% or less into an acceptance.
type MonteCarlo struct {
	Draws int // the most for each graph; 999 by default
}

// Describe implements [Calibration].
func (c MonteCarlo) Describe() Description {
	return Description{Name: "monte-carlo", Draws: cmp.Or(c.Draws, 999)}
}

// Check implements [Calibration].
func (c MonteCarlo) Check(k Case) (sampler.Cost, error) {
	draws := c.Describe().Draws
	return sampler.Cost{
		Seconds:     k.simulation(draws) + k.Drawing.SetupSeconds,
		WorkerBytes: float64(draws)*k.SampleBytes + k.Drawing.SharedBytes,
	}, checkDraws(draws)
}

// Prepare implements [Calibration].
func (c MonteCarlo) Prepare(e Experiment) Ranker {
	limit, workers := c.Describe().Draws, max(1, e.Workers)
	return func(ctx context.Context, g Graph) (*Sample, error) {
		source, err := g.Bootstrap(ctx)
		if err != nil || source == nil {
			return newScoredSample(nil, e.Rows, nil), err
		}
		var scores [][]Score
		for size := min(e.Thrift.FirstLook(), limit); ; size = min(max(usualFirstLook, 2*size+1), limit) {
			count := size - len(scores)
			more := newSimulation(len(scores), count, e.Thrift.step(min(chunk, 1+count/(4*workers))))
			err := more.completeWith(ctx, source, workers)
			scores = append(scores, more.finished()...)
			sample := newScoredSample(scores, e.Rows, g.Scores())
			if err != nil || size == limit {
				return sample, err
			}
			p := g.P(sample)
			if isClearlyLarge(p, sample) || e.Thrift.isEnough(p, sample, sample.Measure(nil, g.Scores())) {
				return sample, nil
			}
		}
	}
}

func isClearlyLarge(p float64, s *Sample) bool {
	const large, standardErrors = 0.1, 3
	return p-standardErrors*math.Sqrt(p*(1-p)/float64(s.Defined())) > large && s.Defined() > s.Size()/2
}

// Thrift lets a bootstrap whose draws are costly end at a clear rejection. The zero value does not.
type Thrift struct {
	Alpha   float64 // the level of the rejection
	Seconds float64 // of one draw, by formula, so that every machine stops alike
}

const (
	usualFirstLook, earlyFirstLook = 99, 39

	// patience is the seconds of draws that a clear rejection is worth.
	patience = 2
)

// FirstLook returns the fewest draws that a bootstrap makes, if it may make as many.
func (t Thrift) FirstLook() int {
	if t.Seconds*earlyFirstLook > patience {
		return earlyFirstLook
	}
	return usualFirstLook
}

// step shortens a goroutine's share of costly draws, so that few are lost to an interruption.
func (t Thrift) step(draws int) int {
	if t.Seconds*float64(draws) > 0.1 {
		return 1
	}
	return draws
}

// isEnough reports whether the draws have cost enough, and more could hardly overturn the rejection.
func (t Thrift) isEnough(p float64, s *Sample, observed []float64) bool {
	const doubt, farBeyond = 0.01, 3
	if t.Seconds*float64(s.Size()) <= patience || !(p <= t.Alpha/2) {
		return false
	}
	draws := float64(s.Defined())
	asExtreme := math.Round(p*(draws+1)) - 1
	chance := distuv.Binomial{N: draws, P: t.Alpha}.CDF(asExtreme)
	return chance < doubt || s.leadOf(observed) > farBeyond
}
