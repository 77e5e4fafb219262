// Package calibration holds the ways to turn statistics into p-values. They differ
// in the simulated graphs among which a graph is ranked.
//
// A calibration sees graphs only as scores: one [Score] for each row of a test.
package calibration

import (
	"context"
	"fmt"

	"simstudy/sampler"
)

// Calibration is a way to get p-values.
type Calibration interface {
	// Describe returns what holds whatever the test is.
	Describe() Description
	// Check reports why the calibration would mean nothing in this case, or else the cost that it adds.
	Check(c Case) (sampler.Cost, error)
	// Prepare returns the ranker of a cell's graphs. It is quick, and is not called for one that keeps the limit law.
	Prepare(e Experiment) Ranker
}

// Description is what is known of a calibration without a test.
type Description struct {
	Name  string // names saved work, with Draws
	Draws int

	LimitLaw bool // p-values come from the limit law, which any Draws only correct
	Shared   bool // many graphs are ranked among the same draws
	FromH0   bool // the draws come from h0 as written, so that it is the null whatever the fit
}

// Case is what a calibration is asked to do.
type Case struct {
	Observed      bool         // there is no truth to draw from
	ChoosesBlocks bool         // the null chooses its number of blocks for each graph
	Test, Drawing sampler.Cost // of testing one graph, and of drawing it
	SampleBytes   float64      // for each draw that is kept
}

// simulation returns the time to draw and test so many graphs.
func (c Case) simulation(draws int) float64 {
	return float64(draws) * (c.Test.Seconds + c.Drawing.Seconds)
}

// A Source is a numbered series of simulated graphs. It sets scores[k] to those of
// graph first+k, or leaves it nil if there is none. It is safe for concurrent use.
type Source func(ctx context.Context, first int, scores [][]Score) error

// Experiment is what a calibration may simulate in one cell.
type Experiment struct {
	Rows int
	// H0 draws from h0 as written. Sources with the same H0Key give the same scores.
	H0    Source
	H0Key string
	// Refits draws one graph from the null as fitted to each of the truth's graphs.
	// It is nil if nothing is fitted, or there is no truth.
	Refits Source
	// Renew asks for new shared draws after as many replicates, so that more replicates lessen their error too.
	Renew   bool
	Workers int // goroutines that one graph may use
	Thrift  Thrift
}

// Graph is a graph that awaits its p-values.
type Graph interface {
	// Replicate returns its number in a study, from 1, or 0.
	Replicate() int
	// Bootstrap returns graphs from the null as fitted to this one, or nil if it has no fit.
	Bootstrap(ctx context.Context) (Source, error)
	// Scores returns its own.
	Scores() []Score
	// P returns the smallest of its p-values that matter, in a sample.
	P(s *Sample) float64
}

// A Ranker returns the sample that a graph is ranked in. It is safe for concurrent
// use. With an error it may also return the draws that it had made.
type Ranker func(ctx context.Context, g Graph) (*Sample, error)

// MaxDraws is the most graphs that one calibration simulates.
const MaxDraws = 1_000_000

// minDraws is the fewest that can give a p-value of 0.05.
const minDraws = 19

func checkDraws(draws int) error {
	if draws < minDraws || draws > MaxDraws {
		return fmt.Errorf("draws is %d, but must be from %d, the fewest that can reject at 5%%, to %d", draws, minDraws, MaxDraws)
	}
	return nil
}
