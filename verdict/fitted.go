package verdict

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"simstudy/fit"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
)

// Fitted is a null model as fitted to a network.
type Fitted struct {
	Model    model.Model // to draw from, or to use in a study
	Null     string      // in words
	Notices  []string    // what was assumed in fitting
	Isolated int         // nodes added to the network

	Logistic   *fit.LogisticFit // of a [Logistic] null
	Covariates *Covariates      // of that fit

	Blocks *fit.BlockFit   // of an [SBM]
	Tried  []*fit.BlockFit // for each number of blocks, if they were estimated
	Levels []string        // the name of each block, if they were given

	network *netfile.Network
}

// Fit estimates a null from a network, just as [Test] does with the same seed. It
// first adds the isolated nodes that the null implies, if the network may lack them.
func Fit(ctx context.Context, net *netfile.Network, null Null, seed uint64) (*Fitted, error) {
	completed, err := complete(ctx, net, null, seed)
	if err != nil {
		return nil, err
	}
	h, key, err := pose(completed, null, seed)
	if err != nil {
		return nil, err
	}
	if h.estimate == nil {
		return nil, errors.New("a specified model has nothing to fit: choose er, logistic or sbm")
	}
	f, err := h.estimate(ctx, key)
	if err != nil {
		return nil, err
	}
	f.Null, f.Notices, f.network = h.words, slices.Concat(h.notices, noticeInfinite(f.Coefficients())), completed
	if len(f.Tried) > 1 {
		f.Null = fmt.Sprintf("block model with %s, chosen by ICL from %d to %d",
			prose.Count(f.Blocks.K(), "estimated block"), h.method.MinBlocks, h.method.MaxBlocks)
	}
	f.Isolated = completed.Graph.N() - net.Graph.N()
	if f.Isolated > 0 {
		f.Notices = append(f.Notices, noticeIsolated(net.Graph.N(), f.Isolated, fmt.Sprintf("the fit takes n = %d", completed.Graph.N())))
	}
	return f, nil
}

// Data says what table goes with the model, "pairs", "labels" or none, and
// whether the model's YAML refers to it.
func (f *Fitted) Data() (kind string, needed bool) {
	switch {
	case f.Logistic != nil:
		return "pairs", true
	case f.Blocks != nil:
		return "labels", f.Levels != nil
	default:
		return "", false
	}
}

// WriteData writes that table as CSV.
func (f *Fitted) WriteData(w io.Writer) error {
	switch {
	case f.Logistic != nil:
		return netfile.WritePairs(w, f.network.Nodes, f.Covariates.Names(), f.Covariates.Row)
	case f.Blocks != nil:
		return netfile.WriteLabels(w, f.network.Nodes, f.Blocks.Labels)
	default:
		return errors.New("this model has neither covariates nor labels")
	}
}
