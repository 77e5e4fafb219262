package gof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/sampler"
)

// motifTest has a row for each motif's Z_F (Kaur and Röllin, 2021), and one for their χ².
type motifTest struct {
	motifs []motif.Motif
	summed []motif.Motif // in χ²
	tail   Tail          // of the Z_F; that of χ² is always upper
	fit    Fit
}

func newMotifTest(o Options) (statistic, error) {
	motifs, err := chooseMotifs(o.Motifs, motif.Default)
	if err != nil {
		return nil, err
	}
	t := motifTest{motifs: motifs, summed: motifs, tail: cmp.Or(o.Tail, Both), fit: o.Fit}
	if t.fitted() { // every fit matches the number of edges
		t.summed = slices.DeleteFunc(slices.Clone(motifs), func(m motif.Motif) bool { return m == motif.Edge })
	}
	if len(t.summed) == 0 {
		return nil, errors.New("a fit sets the edge's Z_F to 0; add other motifs, or leave out fit")
	}
	return t, nil
}

func chooseMotifs(names []string, fallback []motif.Motif) ([]motif.Motif, error) {
	if len(names) == 0 {
		return fallback, nil
	}
	return motif.Parse(names...)
}

func (t motifTest) fitted() bool { return t.fit.Method != "none" }

func (t motifTest) about() about {
	return about{
		key:  fmt.Sprintf("motif/1 motifs=%v tail=%s", t.motifs, t.tail),
		rows: append(motif.Names(t.motifs), "chi2"), conditional: true, takesMotifs: true,
	}
}

func (t motifTest) check(truth, h0 model.Model) (Needs, error) {
	blocks := t.fit.blocksOf(h0)
	n, density := h0.N(), cmp.Or(truth, h0).Density()
	var cost sampler.Cost
	cost.Seconds, cost.WorkerBytes = motif.Cost(t.motifs, n, density, blocks)
	switch _, independent := h0.(model.Independent); {
	case blocks > 0:
	case independent && !t.fitted():
		cost.SetupSeconds = 2 * cost.Seconds
		cost.Seconds, cost.WorkerBytes, cost.SharedBytes = motif.TabulatedCost(t.motifs, n, density)
	default:
		cost.Seconds *= 2 // for the variances
	}
	return Needs{Edges: true, Cost: cost}, nil
}

var standard = Moments{0, 1}

func (t motifTest) chiSquaredMoments() Moments {
	terms := float64(len(t.summed))
	return Moments{terms, math.Sqrt(2 * terms)}
}

func (t motifTest) theory(s *Setting) []Theory {
	z := Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	sum := Theory{Null: Unknown(), Truth: Unknown(), Law: standardChiSquared(len(t.summed)), Tail: Upper}
	if !t.fitted() {
		z.Null, sum.Null = standard, t.chiSquaredMoments()
		if s.Truth != nil && s.Truth.Key() == s.H0.Key() {
			z.Truth, sum.Truth.Mean = z.Null, sum.Null.Mean // the sd of χ² holds only in the limit
		}
	}
	return append(slices.Repeat([]Theory{z}, len(t.motifs)), sum)
}

func (t motifTest) prepare(ctx context.Context, s *Setting, fixed *Null) ([]Theory, func() judge, error) {
	if fixed == nil {
		return t.theory(s), t.newJudge, nil
	}
	variances, err := motif.NewCounter(t.motifs...).Variances(ctx, fixed.Probabilities)
	if err != nil {
		return nil, nil, err
	}
	p, err := motif.Tabulate(ctx, t.motifs, fixed.Probabilities, cmp.Or(s.Truth, s.H0).Density())
	return t.theory(s), func() judge {
		counter := motif.NewCounter(t.motifs...)
		return func(ctx context.Context, d *sampler.Draw, _ *Null, results []Result) error {
			counts, err := counter.Centred(ctx, d.Graph, p)
			t.fill(results, &counts, &variances)
			return err
		}
	}, err
}

// newJudge returns a judge for nulls that change from graph to graph.
func (t motifTest) newJudge() judge {
	counter := motif.NewCounter(t.motifs...)
	return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) error {
		counts, err := counter.Centred(ctx, d.Graph, null.Probabilities)
		if err != nil {
			return err
		}
		variances, err := counter.Variances(ctx, null.Probabilities)
		t.fill(results, &counts, &variances)
		return err
	}
}

func (t motifTest) fill(results []Result, counts, variances *motif.Values) {
	for row, m := range t.motifs {
		results[row] = Undefined(ReasonNoVariance)
		if variances[m] > 0 {
			results[row] = Standardised(counts[m]/math.Sqrt(variances[m]), standard)
		}
	}
	sum := 0.0
	for _, m := range t.summed {
		if variances[m] == 0 {
			results[len(t.motifs)] = Undefined(ReasonNoVariance)
			return
		}
		sum += counts[m] * counts[m] / variances[m]
	}
	results[len(t.motifs)] = Standardised(sum, t.chiSquaredMoments())
}
