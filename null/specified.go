package null

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// Specified is one model, of which nothing is estimated.
type Specified struct {
	Model model.Model // the cell's h0, if nil. For a network, its nodes are the network's, in order
	Name  string      // for messages, such as that of its file
	// For, if set, returns the same model on more nodes, for a network that may lack isolated ones.
	For func(*netfile.Network) (model.Model, error)

	anyNodes bool // once it is bound: it treats all nodes alike, and can take more
}

// Describe implements [Null].
func (n Specified) Describe() Description {
	return Description{Name: "none", Words: strings.TrimSpace("the specified model " + n.Name), Given: true, Particular: !n.anyNodes}
}

// Bind implements [Binder].
func (n Specified) Bind(_ context.Context, net *netfile.Network) (_ Null, _ []string, err error) {
	if n.For != nil && (n.Model == nil || n.Model.N() != net.Graph.N()) {
		if n.Model, err = n.For(net); err != nil {
			return nil, nil, err
		}
	}
	if n.Model == nil {
		return nil, nil, errors.New("the specified null has no model")
	}
	if model.SpaceOf(n.Model) != net.Graph.Space() {
		return nil, nil, fmt.Errorf("the model has %v, but %s has %v", model.SpaceOf(n.Model), net.Name, net.Graph.Space())
	}
	if err := model.Check(n.Model); err != nil {
		return nil, nil, err
	}
	n.anyNodes = n.For != nil && !math.IsNaN(model.IsolatedShare(n.Model))
	return n, nil, nil
}

// Check implements [Null].
func (n Specified) Check(s *model.Setup) (Outline, error) {
	if n.Model != nil && n.Model.Key() != s.H0.Key() {
		return Outline{}, errors.New("in a study, a specified model must be the cell's h0")
	}
	form := s.H0.Form()
	o := Outline{
		Probabilities: form.Independent(), Exchangeable: form.Exchangeable(), Blocks: form.DecidingBlocks(),
		Fixed: true, DegreesSuffice: true,
	}
	if form.Redrawn != nil {
		o.Probabilities, o.Fixed = true, false
		o.Cost.Seconds = 6e-9 * model.Pairs(s.H0.N())
	}
	return o, nil
}

// Prepare implements [Null].
func (n Specified) Prepare(ctx context.Context, s *model.Setup) (Prepared, error) {
	h0 := n.Model
	if h0 == nil {
		h0 = s.H0
	}
	form := h0.Form()
	switch {
	case form.Redrawn != nil:
		return byTraits(func(ctx context.Context, seed uint64) (Fitter, error) {
			p, err := form.Redrawn.Given(ctx, seed)
			fit := &Fit{Probabilities: p}
			if err == nil && form.Kind != network.Undirected {
				fit.Model = model.FixedIn(model.SpaceOf(h0), p, 0)
			}
			return fit.NewFitter(), err
		}), nil
	case form.Independent():
		p, err := s.Probabilities(ctx, h0)
		return &Fit{Model: h0, Probabilities: p, Reciprocity: form.Reciprocity}, err
	default:
		return &Fit{Model: h0}, nil
	}
}

// byTraits prepares fitters that depend on each graph's traits. It makes one anew
// only when they change, as the draws of a bootstrap share them.
func byTraits(newFitter func(ctx context.Context, seed uint64) (Fitter, error)) Prepared {
	return eachWorker(func() Fitter {
		var fit Fitter
		var seed uint64
		return func(ctx context.Context, d *sampler.Draw) (*Fit, error) {
			if fit == nil || seed != d.TraitSeed {
				next, err := newFitter(ctx, d.TraitSeed)
				if err != nil {
					return nil, err
				}
				fit, seed = next, d.TraitSeed
			}
			return fit(ctx, d)
		}
	})
}
