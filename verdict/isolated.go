package verdict

import (
	"context"
	"fmt"
	"math"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
)

const (
	// fewestMissed is how many isolated nodes a null must expect before their
	// absence is blamed on the file. With fewer, one graph in 20 has none.
	fewestMissed = 3
	// mostMissedPerNode ends the search where the fit has no limit, as for separate edges.
	mostMissedPerNode = 20
	completionRounds  = 25
)

// complete returns the network with the isolated nodes that its file cannot hold
// and the null implies, or else the network itself.
//
// If the null leaves a share q of the nodes isolated, each node that was read
// stands for q/(1 − q) more. Adding them changes the fit, so that is repeated.
func complete(ctx context.Context, net *netfile.Network, null Null, seed uint64) (*netfile.Network, error) {
	read, completed := float64(net.Graph.N()), net
	if !net.MayLackIsolated || net.Graph.EdgeCount() == 0 {
		return net, nil
	}
	for round := range completionRounds {
		share, err := isolatedShare(ctx, completed, null, seed)
		if err != nil || math.IsNaN(share) || round == 0 && read*share < fewestMissed {
			return net, err
		}
		missed := math.Round(read * min(share/(1-share), mostMissedPerNode))
		if math.Abs(read+missed-float64(completed.Graph.N())) <= math.Sqrt(missed)/20 || read+missed > model.MaxNodes {
			break
		}
		completed = net.WithIsolated(int(missed))
	}
	return completed, nil
}

func isolatedShare(ctx context.Context, net *netfile.Network, null Null, seed uint64) (float64, error) {
	h, key, err := pose(net, null, seed)
	switch {
	case err != nil:
		return 0, err
	case h.namesNodes:
		return math.NaN(), nil
	case h.estimate == nil:
		return model.IsolatedShare(h.h0), nil
	}
	fitted, err := h.estimate(ctx, key)
	if err != nil {
		return 0, err
	}
	return model.IsolatedShare(fitted.Model), nil
}

// noticeIsolated tells how many isolated nodes the null implies, and what was done about them.
func noticeIsolated(read, missed int, done string) string {
	return fmt.Sprintf("an edge list cannot hold isolated nodes, and the null implies about %s beside the %d read, so %s; "+
		"to settle it, give the number of nodes with --n, or a nodes file", prose.Count(missed, "isolated node"), read, done)
}
