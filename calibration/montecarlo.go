package calibration

import (
	"cmp"
	"context"
	"math"

	"simstudy/sampler"
)

// MonteCarlo is the parametric bootstrap. It ranks a graph among graphs drawn from
// its own fitted null, each of which is fitted and tested from scratch.
//
// It looks at the draws after 99, 199, 399 and so on, and stops if the p-value is
// clearly large. Stopping can thus only turn a rejection at 10% or less into an acceptance.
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
			return NewSample(nil, e.Rows), err
		}
		var scores [][]float64
		for size := min(99, limit); ; size = min(2*size+1, limit) {
			count := size - len(scores)
			more := newSimulation(len(scores), count, min(chunk, 1+count/(4*workers)))
			err := more.completeWith(ctx, source, workers)
			scores = append(scores, more.finished()...)
			sample := NewSample(scores, e.Rows)
			if err != nil || size == limit || isClearlyLarge(g.P(sample), sample) {
				return sample, err
			}
		}
	}
}

func isClearlyLarge(p float64, s *Sample) bool {
	const large, standardErrors = 0.1, 3
	return p-standardErrors*math.Sqrt(p*(1-p)/float64(s.Defined())) > large && s.Defined() > s.Size()/2
}
