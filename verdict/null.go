package verdict

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"simstudy/fit"
	"simstudy/gof"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/stream"
)

// Null is a model that may explain a network: [ER], [Logistic], [SBM] or [Specified].
type Null interface {
	// pose checks the null against the network, and states it for package gof.
	pose(net *netfile.Network) (*hypothesis, error)
}

// hypothesis is a null as posed for one network.
type hypothesis struct {
	words   string
	notices []string
	h0      model.Model // if it is fitted, only its form matters
	method  gof.Fit
	labels  []int32 // given blocks
	// namesNodes says that the null holds for these nodes alone, as it has their
	// labels, covariates or probabilities from outside.
	namesNodes bool

	// estimate returns the fit that the tests see on the stream key. It is nil
	// if there is nothing to fit.
	estimate func(ctx context.Context, key stream.Key) (*Fitted, error)
}

// pose returns the hypothesis of a null, which is [ER] if nil, and the root of its random streams.
func pose(net *netfile.Network, null Null, seed uint64) (*hypothesis, stream.Key, error) {
	key := stream.New(seed, "observed network")
	if n := net.Graph.N(); n < 2 {
		return nil, key, fmt.Errorf("%s has %s, and so no pair to model", net.Name, prose.Count(n, "node"))
	}
	if null == nil {
		null = ER{}
	}
	h, err := null.pose(net)
	return h, key, err
}

// ER is the Erdős–Rényi model: all pairs have one probability, which is estimated.
type ER struct{}

func (ER) pose(net *netfile.Network) (*hypothesis, error) {
	p := net.Graph.Density()
	h0, err := model.ER{P: p}.New(net.Graph.N())
	return &hypothesis{
		words: fmt.Sprintf("Erdős–Rényi with p = %.4g", p), h0: h0, method: gof.Fit{Method: "er"},
		estimate: func(context.Context, stream.Key) (*Fitted, error) { return &Fitted{Model: h0}, nil },
	}, err
}

// maxLogisticNodes bounds the networks whose fits visit every pair.
const maxLogisticNodes = 50_000

// Logistic is the logistic regression of the edges on covariates of the pairs.
type Logistic struct {
	Terms []string // as for [NewCovariates]
}

func (l Logistic) pose(net *netfile.Network) (*hypothesis, error) {
	g := net.Graph

	x, err := NewCovariates(net, l.Terms)
	if err != nil {
		return nil, err
	}
	if g.N() > maxLogisticNodes && x.types == nil {
		return nil, fmt.Errorf("a logistic fit takes at most %d nodes, not %d, unless its covariates come from a few categories", maxLogisticNodes, g.N())
	}
	edges := float64(g.EdgeCount())
	logOdds := math.Log((edges + 0.5) / (model.Pairs(g.N()) - edges + 0.5))
	h0, err := model.Logistic{Coef: make([]float64, x.Count()), Intercept: &logOdds, Covariates: x}.New(g.N())
	return &hypothesis{
		words: "logistic regression on " + strings.Join(x.terms, ", "), h0: h0, method: gof.Fit{Method: "logistic"},
		notices: slices.Compact(x.notices), namesNodes: true,
		estimate: func(context.Context, stream.Key) (*Fitted, error) {
			f, err := fit.Logistic(g, x)
			if err != nil {
				return nil, fmt.Errorf("no logistic fit: %w", err)
			}
			m, err := model.Logistic{Coef: f.Coef, Intercept: &f.Intercept, Covariates: x}.New(g.N())
			return &Fitted{Model: m, Logistic: f, Covariates: x}, err
		},
	}, err
}

// SBM is the stochastic block model. Its blocks are given by a node attribute,
// or else estimated by variational EM, with their number chosen by ICL.
type SBM struct {
	Labels               string // the attribute
	MinBlocks, MaxBlocks int    // by default 1 to 8, or to the number of nodes
}

func (s SBM) pose(net *netfile.Network) (*hypothesis, error) {
	h, err := ER{}.pose(net)
	switch {
	case err != nil:
		return nil, err
	case s.Labels != "" && (s.MinBlocks != 0 || s.MaxBlocks != 0):
		return nil, errors.New("given labels fix the number of blocks: give labels or blocks, not both")
	case s.Labels != "":
		return h, s.poseGiven(net, h)
	}
	if s.MinBlocks == 0 && s.MaxBlocks == 0 {
		s.MinBlocks, s.MaxBlocks = 1, min(8, net.Graph.N())
	}
	h.method = gof.Fit{Method: "vem", MinBlocks: s.MinBlocks, MaxBlocks: s.MaxBlocks}
	h.words = "block model with " + prose.Count(s.MinBlocks, "estimated block")
	if s.MinBlocks < s.MaxBlocks {
		h.words = fmt.Sprintf("block model with %d to %d estimated blocks", s.MinBlocks, s.MaxBlocks)
	}
	h.estimate = func(ctx context.Context, key stream.Key) (*Fitted, error) {
		fits, err := fit.VEM(ctx, net.Graph, s.MinBlocks, s.MaxBlocks, key.Named("fit"))
		if err != nil {
			return nil, err
		}
		best := fit.Best(fits)
		m, err := model.SBM{Proportions: best.Proportions, Probs: best.Probs}.New(best.N())
		return &Fitted{Model: m, Blocks: best, Tried: fits}, err
	}
	return h, fit.CheckBlocks(net.Graph.N(), s.MinBlocks, s.MaxBlocks)
}

// maxLevels is the largest number of blocks that given labels may have.
const maxLevels = 1000

func (s SBM) poseGiven(net *netfile.Network, h *hypothesis) error {
	attribute, err := net.Nodes.Attribute(s.Labels)
	if err != nil {
		return err
	}
	labels, levels, err := attribute.Levels()
	if err != nil {
		return err
	}
	if len(levels) > maxLevels || len(levels) == len(labels) {
		return fmt.Errorf("%s has %d values for %d nodes, too many to be blocks: choose a column of groups", prose.Quote(attribute.Name), len(levels), len(labels))
	}
	h.method, h.labels, h.notices = gof.Fit{Method: "mle"}, labels, attribute.Notices
	h.namesNodes = true
	h.words = fmt.Sprintf("block model with the %s of %s", prose.Count(len(levels), "block"), attribute.Name)
	h.estimate = func(context.Context, stream.Key) (*Fitted, error) {
		f := fit.MLE(net.Graph, labels, len(levels))
		m, err := model.SBM{Labels: labels, Probs: f.Probs}.New(len(labels))
		return &Fitted{Model: m, Blocks: f, Levels: levels}, err
	}
	return nil
}

// Specified is a model of which nothing is estimated. Its nodes are the network's, in order.
type Specified struct {
	Model model.Model
	Name  string // for messages, such as that of its file
	// For, if set, returns the same model on more nodes, for a network that may lack isolated ones.
	For func(*netfile.Nodes) (model.Model, error)
}

func (s Specified) pose(net *netfile.Network) (*hypothesis, error) {
	if s.Model.N() != net.Graph.N() && s.For != nil {
		var err error
		if s.Model, err = s.For(net.Nodes); err != nil {
			return nil, err
		}
	}
	if s.Model.N() != net.Graph.N() {
		return nil, fmt.Errorf("the model has %d nodes, but %s has %d", s.Model.N(), net.Name, net.Graph.N())
	}
	return &hypothesis{
		words: strings.TrimSpace("the specified model " + s.Name), h0: s.Model, method: gof.Fit{Method: "none"},
		namesNodes: s.For == nil || math.IsNaN(model.IsolatedShare(s.Model)),
	}, nil
}
