package gof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/sampler"
)

// density describes t_F, the share of a motif's possible copies that the graph
// has. With parts, further rows add up to it: its mean under h0, what the latent
// positions add, and the terms with one, two or more centred edges.
type density struct {
	motifs []motif.Motif
	parts  bool
}

func newDensity(o Options) (statistic, error) {
	if o.Fit.Method != "none" || o.Tail != NoTail || cmp.Or(o.Calibration, Asymptotic) != Asymptotic {
		return nil, errors.New("subgraph-density has no p-value; leave out fit, tail and calibration, or use the test motif")
	}
	motifs, err := chooseMotifs(o.Motifs, motif.All)
	return density{motifs, o.Parts}, err
}

func (t density) about() about {
	var rows []string
	for _, m := range t.motifs {
		rows = append(rows, m.String())
		if t.parts {
			rows = append(rows, m.String()+"-mean", m.String()+"-labels")
			for order := range m.Edges() {
				rows = append(rows, fmt.Sprintf("%v-order%d", m, order+1))
			}
		}
	}
	return about{
		key:  fmt.Sprintf("subgraph-density/1 motifs=%v parts=%t", t.motifs, t.parts),
		rows: rows, conditional: t.parts, takesMotifs: true, takesParts: true, described: true,
	}
}

func (t density) check(truth, h0 model.Model) (Needs, error) {
	if t.parts && model.TraitsOf(h0) == model.RedrawnTraits {
		return Needs{}, errors.New("parts need the mean under h0, which redrawn traits leave unknown; leave out parts, or fix the traits")
	}
	n, edgeDensity := h0.N(), cmp.Or(truth, h0).Density()
	needs := Needs{Edges: t.parts || !motif.OnlyStars(t.motifs)}
	needs.Seconds, needs.WorkerBytes = motif.RawCost(t.motifs, n, edgeDensity)
	if t.parts {
		needs.Seconds, needs.WorkerBytes = motif.PartsCost(t.motifs, n, edgeDensity, decidingBlocks(h0))
	}
	return needs, nil
}

// means returns the mean densities under h0. Where that would take a matrix
// product, and there are no parts that need it, they are NaN.
func (t density) means(ctx context.Context, h0 model.Model, fixed *Null) (means motif.Values, err error) {
	if g, ok := h0.(*model.Graphon); ok {
		p := g.Patterns()
		return motif.Values{
			motif.Edge: p.Edge.Float(), motif.TwoStar: p.TwoStar.Float(), motif.Triangle: p.Triangle.Float(),
			motif.FourCycle: p.FourCycle.Float(), motif.ThreePath: p.ThreePath.Float(),
			motif.ThreeStar: p.ThreeStar.Float(), motif.Paw: p.Paw.Float(), motif.FourStar: p.FourStar.Float(),
		}, nil
	}
	known := t.parts || decidingBlocks(h0) > 0
	if known {
		means, err = motif.NewCounter(t.motifs...).Expected(ctx, fixed.Probabilities)
	}
	for _, m := range t.motifs {
		if means[m] /= m.Copies(h0.N()); !known {
			means[m] = math.NaN()
		}
	}
	return means, err
}

func (t density) theory(s *Setting, means motif.Values) (rows []Theory) {
	add := func(mean float64, spread spread) {
		row := Theory{Null: Moments{mean, math.Sqrt(spread.variance)}, Truth: Unknown(), Law: spread.law}
		if s.Truth != nil && s.Truth.Key() == s.H0.Key() {
			row.Truth = row.Null
		}
		rows = append(rows, row)
	}
	for _, m := range t.motifs {
		whole, parts := densitySpreads(m, s.H0)
		add(means[m], whole)
		if t.parts {
			add(means[m], spread{})
			for _, part := range parts {
				add(0, part)
			}
		}
	}
	return rows
}

func (t density) prepare(ctx context.Context, s *Setting, fixed *Null) ([]Theory, func() judge, error) {
	means, err := t.means(ctx, s.H0, fixed)
	theory := t.theory(s, means)
	return theory, func() judge {
		counter := motif.NewCounter(t.motifs...)
		return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) (err error) {
			var counts motif.Parts
			if t.parts {
				counts, err = counter.Parts(ctx, d.Graph, null.Probabilities)
			} else {
				counts.Raw, err = counter.Raw(ctx, d.Graph)
			}
			t.fill(results, theory, &counts, d.Graph.N())
			return err
		}
	}, err
}

// ReasonTooFewNodes is the reason when the graph has fewer nodes than a motif.
const ReasonTooFewNodes = "the graph has fewer nodes than the motif"

func (t density) fill(results []Result, theory []Theory, counts *motif.Parts, n int) {
	row := 0
	for _, m := range t.motifs {
		copies, mean := m.Copies(n), theory[row].Null.Mean
		add := func(value float64) {
			if results[row] = described(value, theory[row].Null); copies == 0 {
				results[row] = Undefined(ReasonTooFewNodes)
			}
			row++
		}
		add(counts.Raw[m] / copies)
		if t.parts {
			add(mean)
			add(counts.Orders[0][m]/copies - mean)
			for order := range m.Edges() {
				add(counts.Orders[order+1][m] / copies)
			}
		}
	}
}

// described is like Standardised, but keeps a statistic that has no z.
func described(statistic float64, null Moments) Result {
	result := Standardised(statistic, null)
	result.Statistic, result.NullMean, result.NullSD, result.Reason = statistic, null.Mean, null.SD, ""
	return result
}
