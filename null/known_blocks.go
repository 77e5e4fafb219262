package null

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"simstudy/fit"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// KnownBlocks is the block model whose labels are known, so that only the
// probabilities are estimated and edges stay independent. In a study they are
// each graph's true labels.
type KnownBlocks struct {
	Attribute string // for an observed network, the node attribute that gives the blocks

	given *grouping // once it is bound
}

// A grouping is the blocks that a node attribute gives.
type grouping struct {
	attribute string
	labels    []int32  // of each vertex; those of a second side follow the first
	levels    []string // the name of each block
	key       string
}

// maxLevels is the largest number of blocks that given labels may have.
const maxLevels = 1000

func newGrouping(net *netfile.Network, name string) (_ *grouping, notices []string, _ error) {
	attribute, err := net.Nodes.Attribute(name)
	if err != nil {
		return nil, nil, err
	}
	labels, levels, err := attribute.Levels()
	if err != nil {
		return nil, nil, err
	}
	if len(levels) > maxLevels || len(levels) == len(labels) {
		return nil, nil, fmt.Errorf("%s has %d values for %d nodes, too many to be blocks: choose a column of groups",
			prose.Quote(attribute.Name), len(levels), len(labels))
	}
	space := net.Graph.Space()
	labels = slices.Repeat(labels, space.Vertices()/space.Nodes)
	for v := range labels {
		labels[v] += int32(len(levels) * space.Side(v))
	}
	key := fmt.Sprintf("labels(%x)", sha256.Sum256(fmt.Append(nil, labels)))
	return &grouping{attribute.Name, labels, levels, key}, attribute.Notices, nil
}

// labelsOrNil and count take nil for no blocks.
func (g *grouping) labelsOrNil() []int32 {
	if g == nil {
		return nil
	}
	return g.labels
}

func (g *grouping) count() int {
	if g == nil {
		return 0
	}
	return len(g.levels)
}

// Describe implements [Null].
func (n KnownBlocks) Describe() Description {
	d := Description{Name: "mle", Version: 1, Words: "block model with known blocks", Particular: true, Table: "labels"}
	if n.given != nil {
		d.Data = n.given.key
		d.Words = fmt.Sprintf("block model with the %s of %s", prose.Count(len(n.given.levels), "block"), n.given.attribute)
	}
	return d
}

// Covers implements [Coverer].
func (KnownBlocks) Covers(_, m model.Model) bool { return m.Form().PlainBlocks > 0 }

// Bind implements [Binder].
func (n KnownBlocks) Bind(ctx context.Context, net *netfile.Network) (_ Null, notices []string, err error) {
	if net.Graph.Space().Kind != network.Undirected {
		return bindTwoSided(ctx, net, newKnownBlocks, Options{Labels: n.Attribute})
	}
	n.given, notices, err = newGrouping(net, n.Attribute)
	return n, notices, err
}

var errNoLabels = errors.New("fit: mle needs each node's true block; use a block model as the truth, or a fit that finds blocks, such as vem")

// Check implements [Null].
func (n KnownBlocks) Check(s *model.Setup) (Outline, error) {
	if n.given == nil && s.Truth != nil && s.Truth.Form().Blocks == 0 {
		return Outline{}, errNoLabels
	}
	nodes, edges := s.Size()
	cost := sampler.Cost{Seconds: 1e-9 * (500 + 2*nodes + 3*edges), WorkerBytes: 8 * edges}
	return Outline{Probabilities: true, Blocks: max(1, s.H0.Form().Blocks), Cost: cost}, checkUndirected(s)
}

// Prepare implements [Null].
func (n KnownBlocks) Prepare(_ context.Context, s *model.Setup) (Prepared, error) {
	blocks := 0
	if s.Truth != nil {
		blocks = s.Truth.Form().Blocks
	}
	return Fitter(func(_ context.Context, d *sampler.Draw) (*Fit, error) {
		labels := d.Labels
		if n.given != nil {
			labels = n.given.labels
		}
		if len(labels) != d.Graph.N() {
			return nil, errNoLabels
		}
		f := fit.MLE(d.Graph, labels, max(blocks, 1+int(slices.Max(labels))))
		result := &Fit{Probabilities: &f.Blocks, Labels: labels, Estimated: Estimated{Blocks: labels}, Blocks: f.K(), Accuracy: math.NaN()}
		if n.given != nil {
			result.Report = func(context.Context) (*Report, error) { return n.given.report(f.Probs) }
		}
		return result, nil
	}), nil
}

func (g *grouping) report(probs [][]float64) (*Report, error) {
	m, err := model.SBM{Labels: g.labels, Probs: probs}.New(len(g.labels))
	keys := func(y *YAML, tablePath string) {
		y.Line("model: sbm\nlabels: %q\nprobs:", tablePath)
		for k, row := range probs {
			y.Line("  - %s # %s", flowList(row), prose.OneLine(g.levels[k]))
		}
	}
	return &Report{Model: m, WriteKeys: keys, Table: labelsTable(g.labels, true)}, err
}

func labelsTable(labels []int32, needed bool) *Table {
	return &Table{Needed: needed, Write: func(w io.Writer, nodes *netfile.Nodes) error { return netfile.WriteLabels(w, nodes, labels) }}
}
