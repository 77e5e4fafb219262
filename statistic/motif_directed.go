package statistic

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"simstudy/fit"
	"simstudy/internal/decimal"
	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// arcCounts has a row for the Z_F of each of some directed motifs.
type arcCounts struct {
	names []string
	tail  Tail
}

func newArcCounts(o Options) (Statistic, error) {
	t := arcCounts{o.Motifs, cmp.Or(o.Tail, Both)}
	for k, name := range t.names {
		if !slices.Contains(motif.Directed, name) || slices.Contains(t.names[:k], name) {
			return nil, fmt.Errorf("the motif %q is not directed, or is listed twice: choose from %s", name, strings.Join(motif.Directed, ", "))
		}
	}
	switch {
	case len(t.names) > 0:
	case o.Null.MatchesDegrees && o.Null.FixesMutual:
		t.names = []string{"transitive", "cyclic"}
	case o.Null.MatchesDegrees:
		t.names = []string{"mutual", "transitive", "cyclic"}
	default:
		t.names = motif.Directed
	}
	if o.Null.MatchesDegrees {
		return offCentre{t, len(t.names)}, nil
	}
	return t, nil
}

func (t arcCounts) Describe() Description {
	return Description{Name: "motif", Key: fmt.Sprintf("arcs/1 motifs=%v tail=%s", t.names, t.tail), Rows: t.names, Conditional: true}
}

func (t arcCounts) Check(c *Case) (sampler.Needs, error) {
	vertices, arcs := c.Size()
	classes := float64(cmp.Or(c.Outline.Blocks, c.H0.N())) / 2
	if classes > fit.MaxClasses {
		return sampler.Needs{}, fmt.Errorf("directed motifs take at most %d nodes, unless the null has blocks or a few categories", fit.MaxClasses)
	}
	degree := 2 * arcs / vertices
	cost := sampler.Cost{Seconds: 1e-9 * (50*vertices + arcs*(30+degree+4*min(degree, classes))), WorkerBytes: 24 * (arcs + vertices)}
	start := 1e-9 * (3000 + 20*vertices + classes*classes*(150+classes))
	if c.Outline.Fixed {
		cost.SetupSeconds, cost.SharedBytes = start, 100*classes*classes
	} else {
		cost.Seconds, cost.WorkerBytes = cost.Seconds+start, cost.WorkerBytes+100*classes*classes
	}
	return sampler.Needs{Edges: true, Cost: cost}, nil
}

func (t arcCounts) Prepare(_ context.Context, c *Case) (*Prepared, error) {
	theory := Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	if c.Null.Given {
		theory.Null = standard
	}
	if c.Null.Given && c.DrawsH0() {
		theory.Truth = standard
	}
	var fixed *motif.DirectedCounter
	if c.Fixed != nil {
		fixed = motif.NewDirectedCounter(c.Fixed.Probabilities, c.Fixed.Reciprocity)
	}
	newEvaluator := func() Evaluator {
		var counter *motif.DirectedCounter
		var against model.Probabilities
		if fixed != nil {
			counter, against = fixed.Fork(), c.Fixed.Probabilities
		}
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
			if fixed == nil && fit.Probabilities != against { // the draws of an exact null all have one fit
				counter, against = motif.NewDirectedCounter(fit.Probabilities, fit.Reciprocity), fit.Probabilities
			}
			return t.fill(ctx, values, counter, d.Graph)
		})
	}
	return &Prepared{slices.Repeat([]Theory{theory}, len(t.names)), newEvaluator}, nil
}

func (t arcCounts) fill(ctx context.Context, values []Value, counter *motif.DirectedCounter, g *network.Graph) error {
	const rounding = 1e-9
	counts, err := counter.Centred(ctx, g)
	for row, name := range t.names {
		k := slices.Index(motif.Directed, name)
		values[row] = Undefined(NoVariance)
		if counter.Variances[k] > rounding {
			values[row] = Standardised(decimal.Round(counts[k]/math.Sqrt(counter.Variances[k]), 8), standard)
		}
	}
	return err
}
