package verdict

import (
	"cmp"
	"context"
	"fmt"

	"simstudy/gof"
	"simstudy/internal/prose"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// An observation is a network, and a null as fitted to it.
type observation struct {
	net           *netfile.Network
	null, unbound null.Null // the first is bound to the network
	notices       []string

	draw    *sampler.Draw
	setting *gof.Setting
	fit     *null.Fit
}

// observe fits a null, which is [null.ER] if nil, to a network.
func observe(ctx context.Context, net *netfile.Network, n null.Null, seed uint64) (o *observation, err error) {
	if net.Graph.Space().Dyads() < 1 {
		return nil, fmt.Errorf("%s has %s, and so no pair to model", net.Name, prose.Count(nodesOf(net), "node"))
	}
	o = &observation{net: net, null: n, draw: &sampler.Draw{Key: stream.New(seed, "observed network"), Graph: net.Graph}}
	if n == nil {
		o.null = null.ER{}
	}
	o.unbound = o.null
	binder, ok := o.null.(null.Binder)
	if ok {
		if o.null, o.notices, err = binder.Bind(ctx, net); err != nil {
			return nil, err
		}
	}
	o.setting, o.fit, err = gof.Observe(ctx, o.null, o.draw, seed)
	return o, err
}

// report returns what people are told of the fit, with its words and its model filled in.
func (o *observation) report(ctx context.Context) (r *null.Report, err error) {
	r = new(null.Report)
	if o.fit.Report != nil {
		if r, err = o.fit.Report(ctx); err != nil {
			return nil, err
		}
	}
	r.Words = cmp.Or(r.Words, o.words())
	if r.Model == nil {
		r.Model = o.setting.H0
	}
	return r, nil
}

func (o *observation) words() string {
	description := o.null.Describe()
	return cmp.Or(description.Words, description.Name)
}
