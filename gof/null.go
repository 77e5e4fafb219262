package gof

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"simstudy/model"
	"simstudy/sampler"
)

// Null is h0 as it stands for one graph: as given, or as fitted to that graph.
type Null struct {
	// Probabilities are those of the pairs, given any labels or positions. They
	// are nil for an exchangeable h0, unless the statistic is conditional.
	Probabilities model.Probabilities
	// Graphon is set if h0 is exchangeable, as it is when labels are estimated.
	Graphon  *model.Graphon
	Blocks   int     // how many were fitted, or 0
	Accuracy float64 // the share of true labels recovered, or NaN
	Reason   string  // why there is no fit; the fields above are then empty

	given   model.Model          // h0, if it is not fitted
	degrees *model.DegreeMoments // if the fit has them at hand
}

// Model returns the model that a bootstrap draws from.
func (n *Null) Model() model.Model {
	switch {
	case n.given != nil:
		return n.given
	case n.Graphon != nil:
		return n.Graphon
	default:
		return model.Fixed(n.Probabilities)
	}
}

// Reasons why a graph has no fit.
const (
	ReasonEmpty    = "the graph is empty"
	ReasonComplete = "the graph is complete"
)

// withoutFit returns the null of a graph that is empty or complete, and nil for any other.
func withoutFit(d *sampler.Draw) *Null {
	switch d.Graph.Density() {
	case 0:
		return &Null{Reason: ReasonEmpty, Accuracy: math.NaN()}
	case 1:
		return &Null{Reason: ReasonComplete, Accuracy: math.NaN()}
	default:
		return nil
	}
}

// A fitMethod is a way to get each graph's null.
type fitMethod struct {
	version     int // raised when its results change
	takesBlocks bool
	// check is like [Test.Check], for the fit alone.
	check   func(f Fit, truth, h0 model.Model) (Needs, error)
	prepare func(ctx context.Context, s *Setting, f Fit) (*nullSource, error)
}

var fitMethods = map[string]*fitMethod{
	"none":     {check: checkGiven, prepare: prepareGiven},
	"er":       {version: 1, check: needsNothing, prepare: prepareER},
	"logistic": {version: 1, check: checkLogistic, prepare: prepareLogistic},
	"mle":      knownLabels,
	"spectral": spectralClustering.method(2),
	"vem":      variationalEM.method(2),
	"motif":    motifRefinement.method(2),
}

// FitMethods returns the names of the fits.
func FitMethods() []string { return slices.Sorted(maps.Keys(fitMethods)) }

func (m *fitMethod) key(f Fit) string {
	name := f.Method
	if m == oracle {
		name = "oracle"
	}
	return fmt.Sprintf("fit=%s/%d blocks=%d..%d", name, m.version, f.MinBlocks, f.MaxBlocks)
}

func needsNothing(Fit, model.Model, model.Model) (Needs, error) { return Needs{}, nil }

// A nullSource has either one null for all graphs, or a source of fitters.
type nullSource struct {
	fixed     *Null
	newFitter func() fitter
	name      string // under which a draw remembers its fit
}

// A fitter returns a graph's null, which is valid until its next call. It is for one goroutine.
type fitter func(ctx context.Context, d *sampler.Draw) (*Null, error)

// nulls prepares a fit, once for all the tests that use it.
func (s *Setting) nulls(ctx context.Context, method *fitMethod, f Fit) (*nullSource, error) {
	name := method.key(f) + " " + s.H0.Key()
	return cached(&s.nullSources, name, func() (*nullSource, error) {
		source, err := method.prepare(ctx, s, f)
		if err == nil {
			source.name = name
		}
		return source, err
	})
}

// fitter returns a fitter that shares its work on each graph with the source's other fitters.
func (s *nullSource) fitter() fitter {
	if s.fixed != nil {
		return constantFitter(s.fixed)
	}
	fit := s.newFitter()
	return func(ctx context.Context, d *sampler.Draw) (*Null, error) {
		return sampler.Remember(d, s.name, func() (*Null, error) { return fit(ctx, d) })
	}
}

func checkGiven(_ Fit, _, h0 model.Model) (needs Needs, err error) {
	if _, redrawn := h0.(*model.Redrawn); redrawn {
		needs.Seconds = 6e-9 * model.Pairs(h0.N())
	}
	return needs, nil
}

// byTraits returns a source of fitters that depend on each graph's traits. It
// makes one anew only when they change, as the draws of a bootstrap share them.
func byTraits(newFitter func(ctx context.Context, seed uint64) (fitter, error)) *nullSource {
	return &nullSource{newFitter: func() fitter {
		var fit fitter
		var seed uint64
		return func(ctx context.Context, d *sampler.Draw) (*Null, error) {
			if fit == nil || seed != d.TraitSeed {
				next, err := newFitter(ctx, d.TraitSeed)
				if err != nil {
					return nil, err
				}
				fit, seed = next, d.TraitSeed
			}
			return fit(ctx, d)
		}
	}}
}

func constantFitter(null *Null) fitter {
	return func(context.Context, *sampler.Draw) (*Null, error) { return null, nil }
}

func prepareGiven(ctx context.Context, s *Setting, _ Fit) (source *nullSource, err error) {
	null := &Null{given: s.H0, Accuracy: math.NaN()}
	switch h0 := s.H0.(type) {
	case *model.Graphon:
		null.Graphon = h0
	case *model.Redrawn:
		return byTraits(func(ctx context.Context, seed uint64) (fitter, error) {
			p, err := h0.Given(ctx, seed)
			return constantFitter(&Null{Probabilities: p, Accuracy: math.NaN()}), err
		}), nil
	case model.Independent:
		null.Probabilities, err = s.Probabilities(ctx, h0)
	default:
		err = fmt.Errorf("h0 is a %T, which is neither independent nor a graphon", h0)
	}
	return &nullSource{fixed: null}, err
}

func prepareER(_ context.Context, s *Setting, _ Fit) (*nullSource, error) {
	return &nullSource{newFitter: func() fitter {
		uniform := model.Uniform(s.H0.N(), 0)
		null := &Null{Probabilities: uniform, Accuracy: math.NaN()}
		return func(_ context.Context, d *sampler.Draw) (*Null, error) {
			if none := withoutFit(d); none != nil {
				return none, nil
			}
			uniform.Probs[0][0] = d.Graph.Density()
			return null, nil
		}
	}}, nil
}

// methodOf returns the way to get the null of a fit.
func methodOf(f Fit) (*fitMethod, error) {
	if f.Method == "" {
		f.Method = "none"
	}
	if method := fitMethods[f.Method]; method != nil {
		return method, nil
	}
	return nil, fmt.Errorf("fit %q is not one of %s", f.Method, strings.Join(FitMethods(), ", "))
}

// decidingBlocks returns the number of blocks that decide m's probabilities, or 0 if more does.
func decidingBlocks(m model.Model) int {
	if shape := model.ShapeOf(m); shape.Blockwise {
		return shape.Blocks
	}
	return 0
}

// blocksOf returns the most blocks in a graph's null, or 0 if its probabilities are not [*model.Blocks].
func (f Fit) blocksOf(h0 model.Model) int {
	switch f.Method {
	case "none":
		return decidingBlocks(h0)
	case "er":
		return 1
	case "logistic":
		return model.TypeCount(h0)
	default:
		return cmp.Or(f.MaxBlocks, model.BlockCount(h0), 1)
	}
}
