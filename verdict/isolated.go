package verdict

import (
	"context"
	"fmt"
	"math"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/option"
)

const (
	// fewestMissed is how many isolated nodes a null must expect before their
	// absence is blamed on the file. With fewer, one graph in 20 has none.
	fewestMissed = 3
	// mostMissedPerNode ends the search where the fit has no limit, as for separate edges.
	mostMissedPerNode = 20
	completionRounds  = 25
)

// completed returns the observation of the network with the isolated nodes that its
// file cannot hold and the null implies, or else o itself.
//
// If the null leaves a share q of the nodes isolated, each node that was read
// stands for q/(1 − q) more. Adding them changes the fit, so that is repeated.
func (o *observation) completed(ctx context.Context) (latest *observation, err error) {
	if !o.net.MayLackIsolated || o.net.Graph.EdgeCount() == 0 || o.null.Describe().Particular {
		return o, nil
	}
	read, latest := float64(o.net.Graph.N()), o
	for round := range completionRounds {
		share := model.IsolatedShare(latest.setting.H0)
		if math.IsNaN(share) || round == 0 && read*share < fewestMissed {
			return o, nil
		}
		missed := math.Round(read * min(share/(1-share), mostMissedPerNode))
		if math.Abs(read+missed-float64(latest.net.Graph.N())) <= math.Sqrt(missed)/20 || read+missed > model.MaxNodes {
			break
		}
		if latest, err = observe(ctx, o.net.WithIsolated(int(missed)), o.null, o.setting.Seed); err != nil {
			return nil, err
		}
	}
	return latest, nil
}

// noticeIsolated tells how many isolated nodes the null implies, and what was done about them.
func noticeIsolated(net *netfile.Network, missed int, done string) string {
	return fmt.Sprintf("an edge list cannot hold isolated nodes, and the null implies about %s beside the %d read, so %s; "+
		"to settle it, give the number of nodes with %s, or a nodes file",
		prose.Count(missed, "isolated node"), net.Graph.N(), done, net.Spell(option.Named("N")))
}
