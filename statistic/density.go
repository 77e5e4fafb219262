package statistic

import (
	"context"
	"errors"
	"fmt"
	"math"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/null"
	"simstudy/sampler"
)

// density describes t_F, the share of a motif's possible copies that the graph
// has. With parts, further rows add up to it: its mean under h0, what the latent
// positions add, and the terms with one, two or more centred edges.
type density struct {
	motifs []motif.Motif
	parts  bool
}

var errNoPValue = errors.New("subgraph-density has no p-value; leave out fit, tail and calibration, or use the test motif")

func newDensity(o Options) (Statistic, error) {
	if o.Tail != NoTail {
		return nil, errNoPValue
	}
	motifs, err := chooseMotifs(o.Motifs, motif.All)
	return density{motifs, o.Parts}, err
}

func (t density) Describe() Description {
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
	return Description{
		Name: "subgraph-density", Key: fmt.Sprintf("subgraph-density/1 motifs=%v parts=%t", t.motifs, t.parts),
		Rows: rows, Conditional: t.parts, Descriptive: true,
	}
}

func (t density) Check(c *Case) (sampler.Needs, error) {
	if !c.Null.Given {
		return sampler.Needs{}, errNoPValue
	}
	if t.parts && model.TraitsOf(c.H0) == model.RedrawnTraits {
		return sampler.Needs{}, errors.New("parts need the mean under h0, which redrawn traits leave unknown; leave out parts, or fix the traits")
	}
	n, edgeDensity := c.H0.N(), c.Density()
	needs := sampler.Needs{Edges: t.parts || !motif.OnlyStars(t.motifs)}
	needs.Seconds, needs.WorkerBytes = motif.RawCost(t.motifs, n, edgeDensity)
	if t.parts {
		needs.Seconds, needs.WorkerBytes = motif.PartsCost(t.motifs, n, edgeDensity, c.Outline.Blocks)
	}
	return needs, nil
}

// means returns the mean densities under h0. Where that would take a matrix
// product, and there are no parts that need it, they are NaN.
func (t density) means(ctx context.Context, h0 model.Model, fixed *null.Fit) (means motif.Values, err error) {
	if g := h0.Form().Graphon; g != nil {
		p := g.Patterns()
		return motif.Values{
			motif.Edge: p.Edge.Float(), motif.TwoStar: p.TwoStar.Float(), motif.Triangle: p.Triangle.Float(),
			motif.FourCycle: p.FourCycle.Float(), motif.ThreePath: p.ThreePath.Float(),
			motif.ThreeStar: p.ThreeStar.Float(), motif.Paw: p.Paw.Float(), motif.FourStar: p.FourStar.Float(),
		}, nil
	}
	known := t.parts || h0.Form().DecidingBlocks() > 0
	if known {
		means, err = motif.NewCounter(t.motifs...).Expected(ctx, fixed.Probabilities)
	}
	for _, m := range t.motifs {
		means[m] /= m.Copies(h0.N())
		if !known {
			means[m] = math.NaN()
		}
	}
	return means, err
}

func (t density) theory(c *Case, means motif.Values) (rows []Theory) {
	add := func(mean float64, spread spread) {
		row := Theory{Null: Moments{mean, math.Sqrt(spread.variance)}, Truth: Unknown(), Law: spread.law}
		if c.DrawsH0() {
			row.Truth = row.Null
		}
		rows = append(rows, row)
	}
	for _, m := range t.motifs {
		whole, parts := densitySpreads(m, c.H0)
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

func (t density) Prepare(ctx context.Context, c *Case) (*Prepared, error) {
	means, err := t.means(ctx, c.H0, c.Fixed)
	theory := t.theory(c, means)
	newEvaluator := func() Evaluator {
		counter := motif.NewCounter(t.motifs...)
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) (err error) {
			var counts motif.Parts
			if t.parts {
				counts, err = counter.Parts(ctx, d.Graph, fit.Probabilities)
			} else {
				counts.Raw, err = counter.Raw(ctx, d.Graph)
			}
			t.fill(values, theory, &counts, d.Graph.N())
			return err
		})
	}
	return &Prepared{theory, newEvaluator}, err
}

// TooFewNodes is the reason when the graph has fewer nodes than a motif.
const TooFewNodes = "the graph has fewer nodes than the motif"

func (t density) fill(values []Value, theory []Theory, counts *motif.Parts, n int) {
	row := 0
	for _, m := range t.motifs {
		copies, mean := m.Copies(n), theory[row].Null.Mean
		add := func(value float64) {
			values[row] = described(value, theory[row].Null)
			if copies == 0 {
				values[row] = Undefined(TooFewNodes)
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
func described(statistic float64, moments Moments) Value {
	return Value{Statistic: statistic, NullMean: moments.Mean, NullSD: moments.SD, Z: Standardised(statistic, moments).Z}
}
