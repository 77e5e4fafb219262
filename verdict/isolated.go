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
	space, latest := o.net.Graph.Space(), o
	for round := range completionRounds {
		h0 := latest.setting.H0
		rows, others := float64(space.Rows), float64(space.Nodes-space.Rows)
		rowShare, share := model.IsolatedRows(h0), model.IsolatedShare(h0)
		if math.IsNaN(share) || round == 0 && rows*rowShare+others*share < fewestMissed {
			return o, nil
		}
		missedRows, missedOthers := missedBeside(rows, rowShare), missedBeside(others, share)
		missed := float64(missedRows + missedOthers)
		total := float64(space.Nodes) + missed
		if math.Abs(total-float64(nodesOf(latest.net))) <= math.Sqrt(missed)/20 || total > model.MaxNodes/2 {
			break
		}
		net := o.net.WithIsolated(missedOthers)
		if missedRows > 0 {
			net, err = net.WithIsolatedRows(missedRows)
		}
		if err == nil {
			latest, err = observe(ctx, net, o.unbound, o.setting.Seed)
		}
		if err != nil {
			return nil, err
		}
	}
	return latest, nil
}

// missedBeside returns the isolated nodes that go with so many others, if they are a share of all.
func missedBeside(read, share float64) int {
	return int(math.Round(read * min(share/(1-share), mostMissedPerNode)))
}

// noticeIsolated tells how many isolated nodes the null implies, and what was done about them.
func noticeIsolated(net *netfile.Network, missed int, done string) string {
	return fmt.Sprintf("an edge list cannot hold isolated nodes, and the null implies about %s beside the %d read, so %s; "+
		"to settle it, give the number of nodes with %s, or a nodes file",
		prose.Count(missed, "isolated node"), nodesOf(net), done, net.Spell(option.Named("N")))
}
