package verdict

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
)

// Fitted is a null as fitted to a network. Its Model is one to draw from, or to use in a study.
type Fitted struct {
	*null.Report
	Network  *netfile.Network // with any nodes that were added
	Isolated int              // how many were
	Null     null.Null        // bound to that network
	Fit      *null.Fit
	Notices  []string // what was assumed in fitting
}

// Fit estimates a null from a network, just as [Test] does with the same seed. It
// first adds the isolated nodes that the null implies, if the network may lack them.
func Fit(ctx context.Context, net *netfile.Network, n null.Null, seed uint64) (*Fitted, error) {
	if n != nil && n.Describe().Given {
		return nil, errors.New("a specified model has nothing to fit: choose another null, such as er, logistic or dcsbm")
	}
	return Given(ctx, net, n, seed)
}

// Given is like [Fit], but also takes a null of which nothing is estimated.
func Given(ctx context.Context, net *netfile.Network, n null.Null, seed uint64) (*Fitted, error) {
	asRead, err := observe(ctx, net, n, seed)
	if err != nil {
		return nil, err
	}
	o, err := asRead.completed(ctx)
	if err != nil {
		return nil, err
	}
	if o.fit.Reason != "" {
		return nil, fmt.Errorf("no %s fit: %s", o.null.Describe().Name, o.fit.Reason)
	}
	report, err := o.report(ctx)
	if err != nil {
		return nil, err
	}
	f := &Fitted{Report: report, Network: o.net, Isolated: nodesOf(o.net) - nodesOf(net), Null: o.null, Fit: o.fit}
	f.Notices = slices.Concat(o.notices, report.Notices())
	if f.Isolated > 0 {
		f.Notices = append(f.Notices, noticeIsolated(net, f.Isolated, fmt.Sprintf("the fit takes n = %d", nodesOf(o.net))))
	}
	return f, nil
}

// WriteYAML writes the model as a design's truth or h0. tablePath leads from the
// YAML file to that of [Fitted.WriteTable], or is empty if there is none.
func (f *Fitted) WriteYAML(w io.Writer, tablePath string) error {
	if f.WriteKeys == nil {
		return fmt.Errorf("a design has no model for the null %q", f.Words)
	}
	var y null.YAML
	g, space := f.Network.Graph, f.Network.Graph.Space()
	y.Comment("Fitted to %s, with n = %d and %d edges:", f.Network.Name, space.Nodes, g.EdgeCount())
	y.Comment("%s.", f.Words)
	switch space.Kind {
	case network.Directed:
		y.Comment("A design needs graph: directed.")
	case network.Bipartite:
		y.Comment("A design needs graph: bipartite, n: %d and columns: %d.", space.Rows, space.Nodes-space.Rows)
	}
	if f.Isolated > 0 {
		y.Comment("The edge list names %d nodes, and the model implies the other %d, which are isolated.", space.Nodes-f.Isolated, f.Isolated)
	}
	f.WriteKeys(&y, tablePath)
	_, err := io.WriteString(w, y.String())
	return err
}

// WriteTable writes the model's covariates or labels as CSV.
func (f *Fitted) WriteTable(w io.Writer) error {
	if f.Table == nil {
		return errors.New("this model has neither covariates nor labels")
	}
	return f.Table.Write(w, f.Network.Nodes)
}
