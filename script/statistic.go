package script

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
)

// Examples visits graphs of the kind that a statistic will see, with their fits, until visit returns false.
type Examples func(visit func(d *sampler.Draw, fit *null.Fit) bool) error

// Statistic returns the one that the script's function statistic computes. It calls that
// on examples, until one tells what it returns: a number, several by name, or p-values too.
func (s *Script) Statistic(ctx context.Context, args Args, tail statistic.Tail, examples Examples) (statistic.Statistic, error) {
	t := &computed{script: s, args: args, tail: cmp.Or(tail, statistic.Upper), wantsProbabilities: bytes.Contains(s.source, []byte("probabilities"))}
	var latest answer
	var failure error
	err := examples(func(d *sampler.Draw, fit *null.Fit) bool {
		latest, failure = t.try(ctx, d, fit)
		return failure == nil && latest.exception != ""
	})
	switch {
	case err != nil || failure != nil:
		return nil, cmp.Or(err, failure)
	case latest.exception != "":
		return nil, t.failsAlways(latest)
	case latest.names == nil:
		return nil, fmt.Errorf("%s cannot be tried, as the null has no fit to any of the first graphs", s.path)
	}
	return t, t.setRows(latest.names)
}

// computed is the statistic of a script.
type computed struct {
	script             *Script
	args               Args
	tail               statistic.Tail
	wantsProbabilities bool

	names []string // of all that it returns
	rows  []row
}

// A row says which of the numbers returned are its value and its p-value, or has −1.
type row struct {
	name          string
	value, pValue int
}

// An answer is what the function made of one graph.
type answer struct {
	names                []string
	numbers              []float64
	exception, traceback string
	lacksProbabilities   bool
}

func parseAnswer(fields []string) (a answer) {
	if fields[0] != "ok" {
		fields = append(fields, "")
		return answer{exception: cmp.Or(fields[1], "an error"), traceback: unfold(fields[2:]), lacksProbabilities: fields[0] == "lacks"}
	}
	for k := 2; k < len(fields); k += 2 {
		number, err := strconv.ParseFloat(fields[k], 64)
		if err != nil {
			number = math.NaN()
		}
		a.names, a.numbers = append(a.names, fields[k-1]), append(a.numbers, number)
	}
	return a
}

// try calls the function on one graph, with the probabilities if it turns out to want them.
func (t *computed) try(ctx context.Context, d *sampler.Draw, fit *null.Fit) (a answer, err error) {
	e := &evaluator{computed: t, batch: batch{first: t.script.language.first}}
	e.add(d, fit)
	err = e.send(ctx, 1, func(_ int, got answer) error {
		a = got
		return nil
	})
	if a.lacksProbabilities && !t.wantsProbabilities {
		t.wantsProbabilities = true
		return t.try(ctx, d, fit)
	}
	return a, err
}

func (t *computed) failsAlways(a answer) error {
	return fmt.Errorf("%s failed on every graph so far:\n%s", t.script.path, strings.TrimSpace(cmp.Or(a.traceback, a.exception)))
}

const pValue = "p_value"

// setRows pairs each name with its p-value, which is called NAME_p_value, or p_value if there is no doubt.
func (t *computed) setRows(names []string) error {
	t.names = names
	for k, name := range names {
		if !strings.HasSuffix(name, pValue) {
			t.rows = append(t.rows, row{name, k, slices.Index(names, name+"_"+pValue)})
		}
	}
	only := slices.Index(names, pValue)
	switch {
	case len(names) == 1 && only == 0:
		t.rows = []row{{"", -1, only}}
	case len(names) == 2 && only >= 0 && len(t.rows) == 1:
		t.rows[0].name, t.rows[0].pValue = "", only
	}
	paired := !slices.ContainsFunc(t.rows, func(r row) bool { return r.pValue < 0 })
	if len(t.rows) == 0 || len(t.rows) < len(names) && (!paired || 2*len(t.rows) != len(names)) {
		return fmt.Errorf("%s returns %s: give each number a p-value called NAME_p_value, or give none any", t.script.path, prose.QuoteAll(names))
	}
	return nil
}

func (t *computed) hasPValues() bool { return t.rows[0].pValue >= 0 }

func (t *computed) Describe() statistic.Description {
	d := statistic.Description{Name: t.script.Name(), Key: fmt.Sprintf("%s tail=%s", t.script.key(t.args), t.tail), Lawless: !t.hasPValues()}
	for _, r := range t.rows {
		if r.name != "" {
			d.Rows = append(d.Rows, r.name)
		}
	}
	return d
}

func (t *computed) Check(c *statistic.Case) (sampler.Needs, error) {
	const interpreterBytes = 100 << 20
	nodes, edges := c.Size()
	return sampler.Needs{Edges: true, Seconds: 50e-6 + 20e-9*(nodes+edges), WorkerBytes: interpreterBytes + 64*(nodes+edges)}, nil
}

func (t *computed) Prepare(_ context.Context, c *statistic.Case) (*statistic.Prepared, error) {
	theory := statistic.Theory{Null: statistic.Unknown(), Truth: statistic.Unknown(), Tail: t.tail, ByDraws: true}
	if t.hasPValues() {
		theory.Law, theory.Tail, theory.ByDraws = statistic.Normal, statistic.Upper, false
	}
	record := new(record)
	newEvaluator := func() statistic.Evaluator {
		return &evaluator{computed: t, record: record, fixed: c.Fixed != nil, batch: batch{first: t.script.language.first}}
	}
	return &statistic.Prepared{Theory: slices.Repeat([]statistic.Theory{theory}, len(t.rows)), NewEvaluator: newEvaluator}, nil
}
