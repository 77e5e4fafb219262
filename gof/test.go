// Package gof holds the goodness-of-fit tests: their statistics, moments and calibration.
//
// A [Test] is a cheap description. It is prepared once for a [Setting], and the
// [Prepared] test then gives each worker an [Evaluator] of graphs.
//
// Throughout, NaN stands for a value that does not apply. Tables store it as null.
package gof

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/sampler"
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
	// Prepare does the work that all graphs share.
	Prepare(ctx context.Context, s *Setting) (Prepared, error)
}

// Needs is what a test asks of the sampler and the machine. Costs come from
// fixed formulas, never from timings, so that every machine agrees on them.
type Needs struct {
	Edges bool // degrees are not enough
	sampler.Cost
}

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

// Result is one row of a test on one graph.
type Result struct {
	Statistic        float64
	NullMean, NullSD float64 // of the statistic, under h0 as fitted to this graph
	Z                float64 // (Statistic − NullMean) / NullSD, or the like
	P                float64 // left unset or NaN, it follows from the row's [Theory]
	Accuracy         float64 // share of the true labels that a fit recovered
	Blocks           int     // number of blocks fitted, or 0
	Reason           string  // why the statistic is undefined: one of a few fixed phrases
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

// Undefined returns the result of a graph on which the statistic has no value.
func Undefined(reason string) Result {
	nan := math.NaN()
	return Result{Statistic: nan, NullMean: nan, NullSD: nan, Z: nan, P: nan, Accuracy: nan, Reason: reason}
}

// ReasonNoVariance is the reason when h0 leaves the statistic no room to vary.
const ReasonNoVariance = "the null variance is 0"

// Standardised returns the result of a statistic with the given null moments.
// It leaves P to [Theory.PValue].
func Standardised(statistic float64, null Moments) Result {
	if !(null.SD > 0) {
		return Undefined(ReasonNoVariance)
	}
	return Result{
		Statistic: statistic, NullMean: null.Mean, NullSD: null.SD,
		Z: (statistic - null.Mean) / null.SD, P: math.NaN(), Accuracy: math.NaN(),
	}
}
