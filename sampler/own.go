package sampler

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/model"
	"simstudy/network"
	"simstudy/stream"
)

// byOwnFunction draws with a model's [model.Form.Draw], and checks what it gives.
func byOwnFunction(m model.Model) method {
	form, space := m.Form(), model.SpaceOf(m)
	return func() func(context.Context, []*replicate) error {
		var sample model.Sample
		var scratch []int
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			sample = model.Sample{Edges: sample.Edges[:0], Labels: sample.Labels[:0], Traits: sample.Traits[:0]}
			if err := form.Draw(ctx, r.Key.Named("draw").Rand(), &sample); err != nil {
				return err
			}
			if !form.Trusted {
				scratch = buffer.Resized(scratch, len(sample.Edges))
				if err := space.Check(sample.Edges, scratch); err != nil {
					return fmt.Errorf("the model %s drew no valid graph: %w", m.Key(), err)
				}
			}
			if form.Blocks > 0 && form.Labels == nil {
				if !areLabels(sample.Labels, m.N(), form.Blocks) {
					return fmt.Errorf("the model %s must give each node a label from 0 to %d", m.Key(), form.Blocks-1)
				}
				r.Labels = sample.Labels
			}
			r.Traits = sample.Traits
			r.setLinks(sample.Edges)
			return ctx.Err()
		}
	}
}

func areLabels(labels []int32, nodes, blocks int) bool {
	return len(labels) == nodes && slices.Min(labels) >= 0 && int(slices.Max(labels)) < blocks
}

// setLinks gives a replicate its links between nodes. It keeps and changes the slice.
func (r *replicate) setLinks(links []network.Edge) {
	space, degrees := r.Graph.Space(), r.degrees
	clear(degrees)
	for k := 0; k < len(links) && space.Kind == network.Directed; k++ {
		links[k] = space.Edge(links[k])
	}
	for _, e := range links {
		degrees[e.From]++
		degrees[e.To]++
	}
	r.Graph.SetEdges(degrees, links)
}

// byDerivation draws a graph of the base model, and changes it.
func byDerivation(ctx context.Context, how *model.Derivation) (method, error) {
	base, err := New(ctx, how.Base, true)
	return func() func(context.Context, []*replicate) error {
		worker := base.NewWorker()
		var sample model.Sample
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			return worker.Sample(ctx, []stream.Key{r.Key.Named("base")}, func(_ int, d *Draw) error {
				sample.Edges = sample.Edges[:0]
				vertices := how.Change(r.Key.Named("change").Rand(), d.Graph, &sample)
				r.Labels, r.Latent, r.TraitSeed = rowsOf(d.Labels, d.Graph.N(), vertices), rowsOf(d.Latent, d.Graph.N(), vertices), d.TraitSeed
				r.Traits = rowsOf(d.Traits, d.Graph.N(), vertices)
				r.setLinks(sample.Edges)
				return nil
			})
		}
	}, err
}

// rowsOf returns the values of some of n vertices, or of all if those are nil.
func rowsOf[T any](values []T, n int, vertices []int32) (rows []T) {
	if vertices == nil {
		return values
	}
	width := len(values) / n
	for _, v := range vertices {
		rows = append(rows, values[int(v)*width:][:width]...)
	}
	return rows
}

// withReciprocity ties the opposite arcs that a method draws apart.
func withReciprocity(independent method, p model.Probabilities, reciprocity float64) method {
	return func() func(context.Context, []*replicate) error {
		draw := independent()
		return func(ctx context.Context, group []*replicate) error {
			if err := draw(ctx, group); err != nil {
				return err
			}
			pair, value, space := make([]network.Edge, 1), make([]float64, 1), group[0].Graph.Space()
			probability := func(arc network.Edge) float64 {
				pair[0] = space.Edge(arc)
				p.Pairs(pair, value)
				return value[0]
			}
			for _, r := range group {
				r.edges = model.Reciprocate(r.edges[:0], r.Graph.Links(), reciprocity, r.Key.Named("reciprocity"), probability)
				r.setLinks(r.edges)
			}
			return nil
		}
	}
}

// DrawOnce fills a sample's edges from a model, for a [model.Form.Draw] that has chosen it.
func DrawOnce(ctx context.Context, m model.Model, random *rand.Rand, sample *model.Sample) error {
	s, err := New(ctx, m, true)
	if err != nil {
		return err
	}
	return s.NewWorker().Sample(ctx, []stream.Key{stream.Key{}.Child(random.Uint64())}, func(_ int, d *Draw) error {
		sample.Edges = append(sample.Edges, d.Graph.Links()...)
		return nil
	})
}
