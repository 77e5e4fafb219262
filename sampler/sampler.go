// Package sampler draws graphs from a model, exactly.
//
// A graph is a function of its key, the model and [Version], and of nothing
// else: not the processor, the other keys drawn with it, or whether its edges
// are kept. The model's size and density choose one of two methods. The dense
// one compares a random byte with every pair's probability, 64 pairs at a time,
// and settles ties with further bits. The sparse one skips geometrically under
// a ceiling and thins, in O(n + edges) time.
package sampler

import (
	"context"
	"fmt"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
	"simstudy/stream"
)

// Version changes whenever a key and a model would give a different graph.
const Version = 1

// Root returns the stream whose child r draws replicate r of a study.
func Root(seed uint64, truth model.Model) stream.Key {
	return stream.New(seed, fmt.Sprintf("sampler %d: %s", Version, truth.Key()))
}

// Sampler draws from one model. It is immutable, and shared by its workers.
type Sampler struct {
	space   network.Space
	n       int
	edges   bool
	graphon *model.Graphon // nil for independent edges
	labels  []int32        // those that an independent model fixes
	group   int            // how many replicates are drawn together
	method  method
}

// A method is a way to draw, with its tables. It returns a function, with its
// own scratch memory, that fills in a group of started replicates.
type method func() func(ctx context.Context, group []*replicate) error

// New returns a sampler of whole graphs, or of their degrees alone.
func New(ctx context.Context, m model.Model, edges bool) (*Sampler, error) {
	if err := model.Check(m); err != nil {
		return nil, err
	}
	return newSampler(ctx, m, edges, routeOf(m))
}

func newSampler(ctx context.Context, m model.Model, edges bool, r route) (_ *Sampler, err error) {
	form := m.Form()
	edges = edges || form.Reciprocity > 0
	s := &Sampler{space: model.SpaceOf(m), n: m.N(), edges: edges, group: r.group(m.N(), edges)}
	if form.Labels != nil {
		s.labels = form.Labels()
	}
	switch {
	case form.Draw != nil:
		s.method = byOwnFunction(m)
	case form.Derived != nil:
		s.method, err = byDerivation(ctx, form.Derived)
	case form.Graphon != nil:
		s.graphon, s.method = form.Graphon, r.forGraphon(form.Graphon)
	case form.Redrawn != nil:
		s.method = sparseRedrawn(form.Redrawn)
	default:
		s.method, err = independentMethod(ctx, m, r)
	}
	return s, err
}

func independentMethod(ctx context.Context, m model.Model, r route) (method, error) {
	form := m.Form()
	p, err := form.Probabilities(ctx)
	if err != nil {
		return nil, err
	}
	draw, err := r.forProbabilities(ctx, model.SpaceOf(m), p, model.RoughDensity(m))
	if form.Reciprocity > 0 {
		draw = withReciprocity(draw, p, form.Reciprocity)
	}
	return draw, err
}

// Worker draws graphs into memory of its own, for one goroutine.
type Worker struct {
	sampler    *Sampler
	draw       func(ctx context.Context, group []*replicate) error
	replicates []*replicate
}

// NewWorker returns a new worker.
func (s *Sampler) NewWorker() *Worker { return &Worker{sampler: s, draw: s.method()} }

// Sample draws the graph of each key, and calls visit with them in order. A draw
// is valid only during its call. Large dense graphs come fastest with 16 keys or more.
func (w *Worker) Sample(ctx context.Context, keys []stream.Key, visit func(k int, d *Draw) error) error {
	for first := 0; first < len(keys); first += w.sampler.group {
		size := min(w.sampler.group, len(keys)-first)
		for len(w.replicates) < size {
			w.replicates = append(w.replicates, w.sampler.newReplicate())
		}
		group := w.replicates[:size]
		for k, r := range group {
			r.start(keys[first+k])
		}
		if err := w.draw(ctx, group); err != nil {
			return err
		}
		for k, r := range group {
			if err := visit(first+k, &r.Draw); err != nil {
				return err
			}
		}
	}
	return nil
}

// A replicate is a graph being drawn.
type replicate struct {
	Draw
	lanes     kernel.Lanes
	ties      stream.Key // has a word for each pair
	degrees   []int32    // with room past its length for a whole tile
	keepEdges bool
	bits      network.Bits   // kept by the dense methods
	edges     []network.Edge // kept by the sparse methods
	positions []float64      // behind Latent, in whole vectors
	given     model.Conditional
}

func (s *Sampler) newReplicate() *replicate {
	r := &replicate{keepEdges: s.edges, degrees: make([]int32, s.n, s.n+kernel.TileColumns)}
	r.Graph, r.Labels = new(network.Graph), s.labels
	r.Graph.SetKind(s.space)
	if s.graphon != nil {
		r.positions = make([]float64, (s.n+7)&^7)
		r.Latent = r.positions[:s.n]
	}
	return r
}

// traitWord is a word of a graph's stream that does not seed its generators.
const traitWord = 1 << 32

func (r *replicate) start(key stream.Key) {
	r.Key, r.ties = key, key.Child(0)
	r.Fits.Clear()
	r.TraitSeed = key.At(traitWord)
	r.lanes.Seed(key)
	r.lanes.Uniforms(r.positions)
	clear(r.degrees)
	r.Graph.SetDegrees(r.degrees)
}

// condition works out the probabilities at the replicate's positions.
func (r *replicate) condition(g *model.Graphon) {
	g.Condition(r.Latent, &r.given)
	r.Labels = r.given.Labels
}
