// Package gof makes goodness-of-fit tests. A test is a statistic, judged against a
// null, with a calibration: [Compose] joins any three, and [New] finds built-in ones by name.
//
// A [Test] is what the engine consumes, and a cheap description. It is prepared once for
// a [Setting], and the [Prepared] test then gives each worker an [Evaluator] of graphs.
//
// Throughout, NaN stands for a value that does not apply. Tables store it as null.
package gof

import (
	"context"
	"math"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/sampler"
	"simstudy/statistic"
)

// Test is a goodness-of-fit test. It yields one or more rows of results for a graph.
type Test interface {
	// Rows names the test's rows in the tables.
	Rows() []string
	// Key spells out all that determines the results, given the setting and the
	// graphs, including a version to raise when the statistic is corrected.
	// The rows' names are not part of it.
	Key() string
	// Check reports why the test would mean nothing for these models, or else
	// what it needs. It is cheap. truth is nil for an observed network.
	Check(truth, h0 model.Model) (Needs, error)
	// Prepare does the work that all graphs share. ctx ends when the run does.
	Prepare(ctx context.Context, s *Setting) (Prepared, error)
}

type (
	// Needs are those of a test's parts together.
	Needs = sampler.Needs
	// Theory is what is known of a row without simulation.
	Theory = statistic.Theory
	// Moments are a mean and a standard deviation.
	Moments = statistic.Moments
	// Law is a limit law.
	Law = statistic.Law
	// Tail says which values count against the null.
	Tail = statistic.Tail
)

// The tails. A row with NoTail is only described, and has no p-value.
const (
	NoTail = statistic.NoTail
	Upper  = statistic.Upper
	Lower  = statistic.Lower
	Both   = statistic.Both
)

// Normal is the standard normal law.
var Normal = statistic.Normal

// Unknown returns the moments of a statistic for which no formula is known.
func Unknown() Moments { return statistic.Unknown() }

// Prepared is a test made ready for one setting. It is safe for concurrent use.
type Prepared interface {
	// Theory returns what is known of each row without simulation.
	Theory() []Theory
	// NewEvaluator returns an evaluator for one goroutine.
	NewEvaluator() Evaluator
}

// Evaluator fills one result per row for a graph. A statistic that is undefined
// is a result with a reason; the error is for cancellation and real failure.
type Evaluator func(ctx context.Context, d *sampler.Draw, results []Result) error

// Batch evaluates graphs one after another, and may put off their results until Flush.
type Batch struct {
	Evaluate Evaluator
	Flush    func(ctx context.Context) error
}

// A Batcher is a prepared test that gains from seeing several graphs before it answers.
type Batcher interface {
	// NewBatch returns a batch for one goroutine.
	NewBatch() Batch
}

// NewBatch returns a batch of any prepared test, for one goroutine.
func NewBatch(p Prepared) Batch {
	if batcher, ok := p.(Batcher); ok {
		return batcher.NewBatch()
	}
	return Batch{p.NewEvaluator(), func(context.Context) error { return nil }}
}

// Result is one row of a test on one graph.
type Result struct {
	Statistic        float64
	NullMean, NullSD float64   // of the statistic, under h0 as fitted to this graph
	Z                float64   // (Statistic − NullMean) / NullSD, or the like
	P                float64   // left unset or NaN, it follows from the row's [Theory]
	Accuracy         float64   // share of the true labels that a fit recovered
	Blocks           int       // number of blocks fitted, or 0
	Reason           string    // why the statistic is undefined: one of a few fixed phrases
	Curve            []float64 // see [statistic.Value]
	// Witness is set by a verdict whose draws are shared. It numbers, from 1, a random
	// one of the draws that are as extreme as the graph in its most extreme row.
	// How often replicates have the same witness tells how few draws their verdicts rest on.
	Witness int
}

// Complete fills in the fields that an evaluator left unset, as far as the
// row's theory allows. A P of 0 stays if there is no law to replace it by.
func (r *Result) Complete(t *Theory) {
	if r.Reason != "" {
		return
	}
	if r.Z == 0 && r.NullSD == 0 {
		r.Z = r.Statistic
		if t.Null.SD > 0 {
			r.Z = (r.Statistic - t.Null.Mean) / t.Null.SD
		}
	}
	if r.Accuracy == 0 && r.Blocks == 0 {
		r.Accuracy = math.NaN()
	}
	if t.Law != nil && (r.P == 0 || math.IsNaN(r.P)) {
		r.P = t.PValue(r.Z)
	}
}

// resultOf returns a statistic's value without a p-value.
func resultOf(v statistic.Value) Result {
	return Result{Statistic: v.Statistic, NullMean: v.NullMean, NullSD: v.NullSD, Z: v.Z, P: math.NaN(), Accuracy: math.NaN(), Reason: v.Reason}
}

// Undefined returns the result of a graph on which the statistic has no value.
func Undefined(reason string) Result { return resultOf(statistic.Undefined(reason)) }

// Standardised returns the result of a statistic with the given null moments.
// It leaves P to the row's [Theory].
func Standardised(value float64, null Moments) Result {
	return resultOf(statistic.Standardised(value, null))
}

// score returns what a calibration ranks. It is undefined for a row without a tail.
// Values that differ only by rounding, as those of isomorphic graphs may, become ties.
func (r *Result) score(t *Theory) calibration.Score {
	const grid = 1 << 30
	score := calibration.Score{Z: math.Round(r.Z*grid) / grid, Curve: r.Curve}
	switch {
	case r.Reason != "" || t.Tail == NoTail:
		return calibration.Score{Z: math.NaN()}
	case t.Tail == Lower:
		score.Side = calibration.Low
	case t.Tail == Both && t.ByDraws:
		score.Side = calibration.FarFromMean
	case t.Tail == Both:
		score.Side = calibration.FarFromZero
	}
	return score
}

// takeMoments gives a result whose null moments are not known those of the draws, and returns how its z changes.
func (r *Result) takeMoments(t *Theory, sample *calibration.Sample, row int) (shift, scale float64) {
	if r.Reason != "" || !math.IsNaN(r.NullMean) || r.Z != r.Statistic || !sample.Has(row) {
		return 0, 1
	}
	r.NullMean, r.NullSD = sample.Moments(row)
	if !t.ByDraws {
		return 0, 1
	}
	shift, scale = r.NullMean, 1
	if r.NullSD > 0 {
		scale = r.NullSD
	}
	r.Z = (r.Z - shift) / scale
	return shift, scale
}
