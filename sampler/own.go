package sampler

import (
	"context"
	"fmt"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/model"
)

// byOwnFunction draws with a model's [model.Form.Draw], and checks what it gives.
func byOwnFunction(m model.Model) method {
	form, space := m.Form(), model.SpaceOf(m)
	return func() func(context.Context, []*replicate) error {
		var sample model.Sample
		var scratch []int
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			sample.Edges, sample.Labels = sample.Edges[:0], sample.Labels[:0]
			if err := form.Draw(ctx, r.Key.Named("draw").Rand(), &sample); err != nil {
				return err
			}
			scratch = buffer.Resized(scratch, len(sample.Edges))
			if err := space.Check(sample.Edges, scratch); err != nil {
				return fmt.Errorf("the model %s drew no valid graph: %w", m.Key(), err)
			}
			if form.Blocks > 0 && form.Labels == nil {
				if !areLabels(sample.Labels, m.N(), form.Blocks) {
					return fmt.Errorf("the model %s must give each node a label from 0 to %d", m.Key(), form.Blocks-1)
				}
				r.Labels = sample.Labels
			}
			for _, e := range sample.Edges {
				r.degrees[e.From]++
				r.degrees[e.To]++
			}
			r.Graph.SetEdges(r.degrees, sample.Edges)
			return ctx.Err()
		}
	}
}

func areLabels(labels []int32, nodes, blocks int) bool {
	return len(labels) == nodes && slices.Min(labels) >= 0 && int(slices.Max(labels)) < blocks
}
