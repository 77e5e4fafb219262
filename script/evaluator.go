package script

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sync/atomic"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
)

// An evaluator gathers graphs, and sends them to an interpreter when it is flushed.
type evaluator struct {
	*computed
	*record
	fixed bool // all graphs have one fit

	batch   batch
	request message
	waiting [][]statistic.Value
	failure error // after which no answer can be trusted
}

// A record tells how a script has fared in one cell.
type record struct {
	failures  atomic.Int64
	succeeded atomic.Bool
}

const (
	batchBytes   = 4 << 20
	mostFailures = 200 // without any success
)

func (e *evaluator) add(d *sampler.Draw, fit *null.Fit) {
	labels, p := fit.Estimated.Blocks, cmp.Or(fit.Estimated.Exact, fit.Probabilities)
	blocks := model.BlocksWithin(p)
	if labels == nil && blocks != nil && fit.Estimated.Covariates == nil {
		labels = blocks.Labels
	}
	if !e.wantsProbabilities {
		p = nil
	}
	e.batch.add(d, labels, p, e.fixed)
}

func (e *evaluator) send(ctx context.Context, graphs int, visit func(k int, a answer) error) error {
	e.request.request("statistic", e.args, e.batch.integers, e.batch.doubles)
	e.batch.reset()
	return e.script.call(ctx, e.request, graphs, func(k int, fields []string) error { return visit(k, parseAnswer(fields)) })
}

// Evaluate implements [statistic.Evaluator].
func (e *evaluator) Evaluate(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []statistic.Value) error {
	e.add(d, fit)
	e.waiting = append(e.waiting, values)
	if e.batch.bytes() > batchBytes {
		return e.Flush(ctx)
	}
	return nil
}

// Flush implements [statistic.Flusher].
func (e *evaluator) Flush(ctx context.Context) error {
	waiting := e.waiting
	e.waiting = e.waiting[:0]
	if e.failure == nil && len(waiting) > 0 {
		e.failure = e.send(ctx, len(waiting), func(k int, a answer) error { return e.fill(waiting[k], a) })
	}
	return e.failure
}

func (e *evaluator) fill(values []statistic.Value, a answer) error {
	switch {
	case a.lacksProbabilities && !e.wantsProbabilities:
		return fmt.Errorf("%s asked for the probabilities, which it did not on the first graph; mention them in its own file, so that they are sent", e.script.path)
	case a.exception != "" && !e.succeeded.Load() && e.failures.Add(1) >= mostFailures:
		return e.failsAlways(a)
	case a.exception == "":
		e.succeeded.Store(true)
	}
	for k, r := range e.rows {
		values[k] = e.valueOf(r, a)
	}
	return nil
}

var numbers = regexp.MustCompile(`\d+(\.\d+)?`)

// reasonOf shortens an exception, and leaves out its numbers, so that like ones are counted together.
func reasonOf(exception string) string {
	const longest = 160
	reason := []rune(numbers.ReplaceAllString(prose.OneLine(exception), "#"))
	return "the script failed: " + string(reason[:min(len(reason), longest)])
}

func (t *computed) valueOf(r row, a answer) statistic.Value {
	if a.exception != "" {
		return statistic.Undefined(reasonOf(a.exception))
	}
	number := func(k int) float64 {
		at := slices.Index(a.names, t.names[k])
		if at < 0 || math.IsInf(a.numbers[at], 0) {
			return math.NaN()
		}
		return a.numbers[at]
	}
	if r.pValue < 0 {
		return statistic.Raw(number(r.value))
	}
	p := number(r.pValue)
	if !(p >= 0 && p <= 1) {
		return statistic.Undefined("the script's p-value is not a number from 0 to 1")
	}
	v := statistic.Raw(p)
	if r.value >= 0 {
		v = statistic.Raw(number(r.value))
	}
	v.P, v.Z = p, statistic.NormalScore(p)
	return v
}
