package null

import (
	"context"
	"fmt"

	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// ER is the Erdős–Rényi family: all pairs have one probability, which is estimated.
type ER struct{}

// Describe implements [Null].
func (ER) Describe() Description {
	return Description{Name: "er", Version: 1, Words: "Erdős–Rényi", Uniform: true}
}

// Covers implements [Coverer].
func (ER) Covers(_, m model.Model) bool { return m.Form().PlainBlocks == 1 }

// Bind implements [Binder].
func (n ER) Bind(ctx context.Context, net *netfile.Network) (Null, []string, error) {
	if net.Graph.Space().Kind != network.Undirected {
		return bindTwoSided(ctx, net, newUniform, Options{})
	}
	return n, nil, nil
}

// Check implements [Null].
func (ER) Check(s *model.Setup) (Outline, error) {
	return Outline{Probabilities: true, Blocks: 1, DegreesSuffice: true}, checkUndirected(s)
}

// Prepare implements [Null].
func (ER) Prepare(context.Context, *model.Setup) (Prepared, error) {
	return eachWorker(newERFitter), nil
}

func newERFitter() Fitter {
	uniform := new(model.Blocks)
	fit := &Fit{Probabilities: uniform}
	fit.Report = func(context.Context) (*Report, error) { return reportER(uniform.N(), uniform.Probs[0][0]) }
	return func(_ context.Context, d *sampler.Draw) (*Fit, error) {
		if uniform.N() != d.Graph.N() {
			*uniform = *model.Uniform(d.Graph.N(), 0)
			fit.Estimated.Blocks = uniform.Labels
		}
		uniform.Probs[0][0] = d.Graph.Density()
		return fit, nil
	}
}

func reportER(n int, p float64) (*Report, error) {
	m, err := model.ER{P: p}.New(n)
	keys := func(y *YAML, _ string) { y.Line("model: er\np: %v", p) }
	return &Report{Words: fmt.Sprintf("Erdős–Rényi with p = %.4g", p), Model: m, WriteKeys: keys}, err
}
