package null

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"simstudy/fit"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// SBM is the stochastic block model with estimated labels, which makes it exchangeable.
type SBM struct {
	// MinBlocks and MaxBlocks bound the number of blocks, which ICL chooses when they
	// differ. By default it is that of h0 in a study, and 1 to 8 for an observed network.
	MinBlocks, MaxBlocks int
	Clustering           *Clustering // [VariationalEM] by default
	// Labels, for an observed network, names an attribute that gives the blocks
	// instead. The null is then [KnownBlocks].
	Labels string
}

// defaultBlocks is the most blocks tried on an observed network, unless more are asked for.
const defaultBlocks = 8

func (n SBM) clustering() *Clustering { return cmp.Or(n.Clustering, VariationalEM) }

func (n SBM) blocks() Range { return Range{n.MinBlocks, n.MaxBlocks} }

// Describe implements [Null].
func (n SBM) Describe() Description {
	return Description{
		Name: n.clustering().name, Version: n.clustering().version, Blocks: n.blocks(),
		Words: "block model with " + n.blocks().words(), Table: "labels",
	}
}

func (r Range) words() string {
	if r.Several() {
		return fmt.Sprintf("%d to %d estimated blocks", r.Min, r.Max)
	}
	return prose.Count(r.Min, "estimated block")
}

// Covers implements [Coverer].
func (n SBM) Covers(h0, m model.Model) bool {
	blocks := m.Form().PlainBlocks
	return blocks > 0 && blocks <= cmp.Or(n.MaxBlocks, h0.Form().Blocks)
}

// WithBlocks implements [Sized].
func (n SBM) WithBlocks(k int) Null {
	n.MinBlocks, n.MaxBlocks = k, k
	return n
}

var errLabelsAndBlocks = errors.New("given labels fix the number of blocks: give labels or blocks, not both")

// Bind implements [Binder].
func (n SBM) Bind(ctx context.Context, net *netfile.Network) (Null, []string, error) {
	switch {
	case net.Graph.Space().Kind != network.Undirected:
		return bindTwoSided(ctx, net, newTwoSidedBlocks, Options{Blocks: n.blocks(), Labels: n.Labels})
	case n.Labels != "" && n.blocks() != Range{}:
		return nil, nil, errLabelsAndBlocks
	case n.Labels != "":
		return KnownBlocks{Attribute: n.Labels}.Bind(ctx, net)
	case n.blocks() == Range{}:
		n.MinBlocks, n.MaxBlocks = 1, min(defaultBlocks, net.Graph.N())
	}
	return n, nil, fit.CheckBlocks(net.Graph.N(), n.MinBlocks, n.MaxBlocks)
}

// orOf returns the numbers of blocks to try: those of r, or else that of h0.
func (r Range) orOf(h0 model.Model) (Range, error) {
	if r != (Range{}) {
		return r, nil
	}
	k := h0.Form().Blocks
	if k == 0 {
		return r, errors.New("h0 is not a block model, so say how many blocks to fit, such as blocks: 4 or blocks: 1..8")
	}
	return Range{k, k}, nil
}

// Check implements [Null].
func (n SBM) Check(s *model.Setup) (Outline, error) {
	if n.Labels != "" {
		return Outline{}, errors.New("labels need a network's attributes; in a study, use the null KnownBlocks")
	}
	blocks, err := n.blocks().orOf(s.H0)
	if err != nil {
		return Outline{}, err
	}
	if err := fit.CheckBlocks(s.H0.N(), blocks.Min, blocks.Max); err != nil {
		return Outline{}, err
	}
	c := n.clustering()
	nodes, edges := s.Size()
	cost := sampler.Cost{WorkerBytes: 32*edges + 8*nodes*float64(60+12*blocks.Max)}
	for k := max(1, blocks.Min-c.beyond); k <= blocks.Max+c.beyond && blocks.Max > 1; k++ {
		cost.Seconds += c.seconds(nodes, edges, float64(k))
		cost.WorkerBytes += 8 * nodes * float64(1+c.beyond*k)
	}
	return Outline{Probabilities: true, Exchangeable: true, Blocks: blocks.Max, Cost: cost}, checkUndirected(s)
}

// Prepare implements [Null].
func (n SBM) Prepare(_ context.Context, s *model.Setup) (Prepared, error) {
	blocks, err := n.blocks().orOf(s.H0)
	labelled := s.Truth == nil || s.Truth.Form().Blocks > 0
	return Fitter(func(ctx context.Context, d *sampler.Draw) (*Fit, error) {
		fits, err := n.clustering().fits(ctx, d.Graph, blocks.Min, blocks.Max, d.Key.Named("fit"))
		if err != nil {
			return nil, err
		}
		result, err := bestOf(fits)
		if err == nil && labelled && d.Labels != nil {
			result.Accuracy = fit.Accuracy(d.Labels, fit.Best(fits).Labels)
		}
		return result, err
	}), err
}

// bestOf returns the fit that ICL chooses.
func bestOf(fits []*fit.BlockFit) (*Fit, error) {
	best := fit.Best(fits)
	m, err := model.SBM{Proportions: best.Proportions, Probs: best.Probs}.New(best.N())
	result := &Fit{Model: m, Probabilities: &best.Blocks, Estimated: Estimated{Blocks: best.Labels}, Blocks: best.K(), Accuracy: math.NaN()}
	for _, f := range fits {
		result.Scores = append(result.Scores, f.ICL)
	}
	result.Report = func(context.Context) (*Report, error) { return reportSBM(m, fits), nil }
	return result, err
}

func reportSBM(m model.Model, fits []*fit.BlockFit) *Report {
	best := fit.Best(fits)
	r := &Report{Model: m, Table: labelsTable(best.Labels, false)}
	var scores []string
	for _, f := range fits {
		scores = append(scores, fmt.Sprintf("%d: %.2f", f.K(), f.ICL))
	}
	if len(fits) > 1 {
		r.Words = fmt.Sprintf("block model with %s, chosen by ICL from %d to %d",
			prose.Count(best.K(), "estimated block"), fits[0].K(), fits[len(fits)-1].K())
	}
	r.WriteKeys = func(y *YAML, tablePath string) {
		if len(fits) > 1 {
			y.Comment("ICL by number of blocks: %s.", strings.Join(scores, ", "))
		}
		y.Line("model: sbm\nproportions: %s\nprobs:", flowList(best.Proportions))
		for _, row := range best.Probs {
			y.Line("  - %s", flowList(row))
		}
		if tablePath != "" {
			y.Comment("To keep each node in its fitted block, put this in place of the proportions:")
			y.Comment("labels: %q", tablePath)
		}
	}
	return r
}
