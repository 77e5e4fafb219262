package null

import (
	"context"
	"errors"
	"fmt"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// Simulated is a model that is known only by graphs which another program drew from it. They are the
// draws of its bootstrap, and are not fitted again. If the model was fitted to the network, that makes it conservative.
type Simulated struct {
	Graphs []*network.Graph
	Name   string // of their file or folder
}

// Describe implements [Null].
func (n Simulated) Describe() Description {
	return Description{
		Name: "simulated", Words: fmt.Sprintf("the model behind the %s of %s", prose.Count(len(n.Graphs), "graph"), n.Name),
		Particular: true, Statistics: []string{"structure"}, Draws: len(n.Graphs),
	}
}

// Bind implements [Binder].
func (n Simulated) Bind(_ context.Context, net *netfile.Network) (Null, []string, error) {
	for k, g := range n.Graphs {
		if g.Space() != net.Graph.Space() {
			return nil, nil, fmt.Errorf("graph %d of %s has %v, but %s has %v", k+1, n.Name, g.Space(), net.Name, net.Graph.Space())
		}
		g.Links() // so that the bootstrap only reads it
	}
	return n, nil, nil
}

// Check implements [Null].
func (Simulated) Check(s *model.Setup) (Outline, error) {
	if s.Truth != nil {
		return Outline{}, errors.New("graphs from another program can judge only an observed network; in a study, use the model script")
	}
	return Outline{}, nil
}

// Prepare implements [Null].
func (n Simulated) Prepare(context.Context, *model.Setup) (Prepared, error) {
	return Fitter(func(_ context.Context, d *sampler.Draw) (*Fit, error) {
		return &Fit{Model: model.Unknown(d.Graph), Graphs: n.Graphs}, nil
	}), nil
}
