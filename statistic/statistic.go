// Package statistic holds the statistics: maps from a graph and its fitted null to
// numbers, with what is known of their moments and limit laws. They give no
// p-values; package gof joins them with a null and a calibration for that.
//
// The quickest way to one of your own is [Func]. NaN stands for a value that does not apply.
package statistic

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// Statistic yields one or more rows of values for a graph. It may also be [Correctable].
type Statistic interface {
	// Describe returns what holds whatever the graphs are.
	Describe() Description
	// Check reports why the statistic would mean nothing in this case, or else
	// what it needs beside the null's fit. It is cheap.
	Check(c *Case) (sampler.Needs, error)
	// Prepare does the work that all graphs share. ctx ends when the run does,
	// which is the time to close any resource.
	Prepare(ctx context.Context, c *Case) (*Prepared, error)
}

// Description is what is known of a statistic without a graph. Name and Key are required.
type Description struct {
	Name string
	// Key spells out all that determines the values, including a version to raise
	// when they change. It names saved work.
	Key  string
	Rows []string // what follows the name and a colon; nil for a single row

	// Conditional says that it needs [null.Fit.Probabilities], even from an exchangeable h0.
	Conditional bool
	// Descriptive says that it has no tail, and so no p-value.
	Descriptive bool
	// Lawless says that it has no limit law, so that its p-values must be simulated.
	Lawless bool
	// Calibration names the one that suits it, where its limit law does not.
	Calibration string
	// Null, if set, is what it tests when no fit is asked for.
	Null null.Null
	// Covers, if set, says which models make up a null of its own, whatever h0 and the fit are.
	Covers func(m model.Model) bool
}

// Case is the models of a cell, and the null that its graphs are judged against.
type Case struct {
	*model.Setup
	Null    null.Description
	Outline null.Outline
	// Fixed is the fit of every graph, if they all have the same. Only Prepare gets it.
	Fixed *null.Fit
}

// Prepared is a statistic made ready for one case.
type Prepared struct {
	Theory []Theory // of each row
	// NewEvaluator returns an evaluator for one goroutine. It is safe for concurrent use.
	NewEvaluator func() Evaluator
}

// Evaluator fills one value for each row. It may also be a [Flusher].
type Evaluator interface {
	// Evaluate takes a graph and its fit, which are valid only during the call. A
	// statistic that has no value is [Undefined]; the error is for cancellation and real failure.
	Evaluate(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error
}

// A Flusher is an evaluator that works on batches of graphs, as another process
// would. It may put off filling in their values until it is flushed.
type Flusher interface {
	Flush(ctx context.Context) error
}

// EvaluatorFunc is a function that serves as an [Evaluator].
type EvaluatorFunc func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error

// Evaluate implements [Evaluator].
func (f EvaluatorFunc) Evaluate(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
	return f(ctx, d, fit, values)
}

// shared returns a source of evaluators that need no memory of their own.
func (f EvaluatorFunc) shared() Evaluator { return f }

// Correctable is a statistic whose limit law a few draws from the fit can correct.
type Correctable interface {
	// Corrected returns the statistic with that correction.
	Corrected(draws int) Statistic
}

// Value is one row of a statistic on one graph.
type Value struct {
	Statistic        float64
	NullMean, NullSD float64 // under the null as fitted to this graph
	Z                float64 // (Statistic − NullMean) / NullSD, or the like; calibrations rank by it
	P                float64 // if the statistic brings its own p-value, of which Z is the normal score
	Reason           string  // why the statistic is undefined: one of a few fixed phrases
	// Curve is a whole distribution, which calibrations rank in place of Z. The evaluator must not reuse it.
	Curve []float64
}

// Reasons why a statistic is undefined.
const (
	NoVariance = "the null variance is 0"
	NotANumber = "the statistic or its p-value is not a number"
)

// Undefined returns the value of a graph on which the statistic has none.
func Undefined(reason string) Value {
	nan := math.NaN()
	return Value{Statistic: nan, NullMean: nan, NullSD: nan, Z: nan, Reason: reason}
}

// Raw returns the value of a statistic whose null moments are not known, and which is its own z.
func Raw(statistic float64) Value {
	if math.IsNaN(statistic) {
		return Undefined(NotANumber)
	}
	return Value{Statistic: statistic, NullMean: math.NaN(), NullSD: math.NaN(), Z: statistic}
}

// Standardised returns the value of a statistic with the given null moments.
func Standardised(statistic float64, moments Moments) Value {
	if !(moments.SD > 0) {
		return Undefined(NoVariance)
	}
	return Value{Statistic: statistic, NullMean: moments.Mean, NullSD: moments.SD, Z: (statistic - moments.Mean) / moments.SD}
}
