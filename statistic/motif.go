package statistic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/motif"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// centredCounts has a row for each motif's Z_F (Kaur and Röllin, 2021), and one for their χ².
type centredCounts struct {
	motifs []motif.Motif
	tail   Tail          // of the Z_F; that of χ² is always upper
	summed []motif.Motif // in χ²; see [centredCounts.against]
}

func newCentredCounts(o Options) (Statistic, error) {
	if o.Graph == network.Directed {
		return newArcCounts(o)
	}
	usual := motif.Default
	switch {
	case o.Null.MatchesDegrees && o.Graph == network.Bipartite:
		usual = []motif.Motif{motif.FourCycle}
	case o.Null.MatchesDegrees:
		usual = []motif.Motif{motif.Triangle, motif.FourCycle}
	case o.Graph == network.Bipartite:
		usual = []motif.Motif{motif.TwoStar, motif.ThreePath, motif.FourCycle}
	}
	motifs, err := chooseMotifs(o.Motifs, usual)
	if o.Graph == network.Bipartite && (slices.Contains(motifs, motif.Triangle) || slices.Contains(motifs, motif.Paw)) {
		err = errors.New("a bipartite graph has no triangle or paw; count four-cycle instead")
	}
	t := centredCounts{motifs: motifs, tail: cmp.Or(o.Tail, Both)}
	if o.Null.MatchesDegrees {
		return offCentre{t, len(motifs)}, err
	}
	return t, err
}

func chooseMotifs(names []string, fallback []motif.Motif) ([]motif.Motif, error) {
	if len(names) == 0 {
		return fallback, nil
	}
	return motif.Parse(names...)
}

// against returns the statistic with the terms of its χ². Every fit matches the number of edges.
func (t centredCounts) against(n null.Description) centredCounts {
	t.summed = slices.DeleteFunc(slices.Clone(t.motifs), func(m motif.Motif) bool { return m == motif.Edge && !n.Given })
	return t
}

func (t centredCounts) Describe() Description {
	return Description{
		Name: "motif", Key: fmt.Sprintf("motif/1 motifs=%v tail=%s", t.motifs, t.tail),
		Rows: append(motif.Names(t.motifs), "chi2"), Conditional: true,
	}
}

func (t centredCounts) Check(c *Case) (sampler.Needs, error) {
	if len(t.against(c.Null).summed) == 0 {
		return sampler.Needs{}, errors.New("a fit sets the edge's Z_F to 0; add other motifs, or leave out fit")
	}
	var cost sampler.Cost
	cost.Seconds, cost.WorkerBytes = motif.Cost(t.motifs, c.H0.N(), c.Density(), c.Outline.Blocks)
	switch {
	case c.Outline.Blocks > 0:
	case c.Outline.Fixed:
		cost.SetupSeconds = 2 * cost.Seconds
		cost.Seconds, cost.WorkerBytes, cost.SharedBytes = motif.TabulatedCost(t.motifs, c.H0.N(), c.Density())
	default:
		cost.Seconds *= 2 // for the variances
	}
	return sampler.Needs{Edges: true, Cost: cost}, nil
}

var standard = Moments{0, 1}

func (t centredCounts) chiSquaredMoments() Moments {
	terms := float64(len(t.summed))
	return Moments{terms, math.Sqrt(2 * terms)}
}

func (t centredCounts) theory(c *Case) []Theory {
	z := Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	sum := Theory{Null: Unknown(), Truth: Unknown(), Law: standardChiSquared(len(t.summed)), Tail: Upper}
	if c.Null.Given {
		z.Null, sum.Null = standard, t.chiSquaredMoments()
	}
	if c.Null.Given && c.DrawsH0() {
		z.Truth, sum.Truth.Mean = z.Null, sum.Null.Mean // the sd of χ² holds only in the limit
	}
	return append(slices.Repeat([]Theory{z}, len(t.motifs)), sum)
}

func (t centredCounts) Prepare(ctx context.Context, c *Case) (*Prepared, error) {
	t = t.against(c.Null)
	if c.Fixed == nil {
		return &Prepared{t.theory(c), t.newFitted}, nil
	}
	variances, err := motif.NewCounter(t.motifs...).Variances(ctx, c.Fixed.Probabilities)
	if err != nil {
		return nil, err
	}
	p, err := motif.Tabulate(ctx, t.motifs, c.Fixed.Probabilities, c.Density())
	newEvaluator := func() Evaluator {
		counter := motif.NewCounter(t.motifs...)
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
			counts, err := counter.Centred(ctx, d.Graph, p)
			t.fill(values, &counts, &variances)
			return err
		})
	}
	return &Prepared{t.theory(c), newEvaluator}, err
}

// newFitted returns an evaluator for nulls that change from graph to graph.
func (t centredCounts) newFitted() Evaluator {
	counter := motif.NewCounter(t.motifs...)
	return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		counts, err := counter.Centred(ctx, d.Graph, fit.Probabilities)
		if err != nil {
			return err
		}
		variances, err := counter.Variances(ctx, fit.Probabilities)
		t.fill(values, &counts, &variances)
		return err
	})
}

func (t centredCounts) fill(values []Value, counts, variances *motif.Values) {
	for row, m := range t.motifs {
		values[row] = Undefined(NoVariance)
		if variances[m] > 0 {
			values[row] = Standardised(counts[m]/math.Sqrt(variances[m]), standard)
		}
	}
	sum := 0.0
	for _, m := range t.summed {
		if variances[m] == 0 {
			values[len(t.motifs)] = Undefined(NoVariance)
			return
		}
		sum += counts[m] * counts[m] / variances[m]
	}
	values[len(t.motifs)] = Standardised(sum, t.chiSquaredMoments())
}
