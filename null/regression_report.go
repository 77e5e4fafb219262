package null

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"simstudy/covariate"
	"simstudy/fit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
)

// report fits the network exactly, and describes that as a logistic model whose node effects are attributes.
func (n regression) report(ctx context.Context, reciprocity float64) (_ *Report, err error) {
	var terms []string
	if n.given != nil {
		terms = append(terms, "mix("+n.given.attribute+")")
	}
	x, err := n.columns.Add(n.net, terms...)
	if err != nil {
		return &Report{}, nil //nolint:nilerr // too many blocks for a design to spell out
	}
	plain := regression{nodeEffects: n.nodeEffects, columns: x, offset: n.offset}
	design, _, err := plain.design(n.net.Graph.Space(), nil, nil)
	if err != nil {
		return nil, err
	}
	fitted, err := design.Fit(ctx, n.net.Graph, 0)
	if err != nil {
		return nil, err
	}
	var all []Coefficient
	for k, name := range append([]string{"intercept"}, x.Names()...) {
		all = append(all, Coefficient{name, fitted.Coef[k], fitted.SE[k]})
	}
	r := &Report{Coefficients: all}
	if n.nodeEffects {
		r.Coefficients = all[1:]
	}
	if len(r.Coefficients) == 0 || n.columns == nil && n.offset == nil {
		r.Coefficients = nil
	}
	net, effectTerms := withEffects(n.net, fitted)
	if x, err = x.Add(net, effectTerms...); err != nil {
		return nil, err
	}
	if x, err = x.Join(n.offset); err != nil {
		return nil, err
	}
	return r, r.setLogistic(net, x, all, reciprocity)
}

// withEffects returns the network with any node effects as attributes, and the terms that add them up.
func withEffects(net *netfile.Network, fitted *fit.TypedFit) (_ *netfile.Network, terms []string) {
	space := net.Graph.Space()
	roles := [][2]string{{"sum", Sociality}}
	if space.Kind == network.Directed {
		roles = [][2]string{{"sender", "activity"}, {"receiver", "popularity"}}
	}
	for side := 0; side < len(roles) && fitted.Effects != nil; side++ {
		var values []string
		for _, class := range fitted.Classes.Labels[side*space.Nodes:][:space.Nodes] {
			values = append(values, strconv.FormatFloat(fitted.Effects[class], 'g', -1, 64))
		}
		var name string
		net, name = net.WithAttribute(roles[side][1], values)
		terms = append(terms, roles[side][0]+"("+name+")")
	}
	return net, terms
}

// setLogistic sets the model and its files. The columns of x past the estimated ones have the coefficient 1.
func (r *Report) setLogistic(net *netfile.Network, x *covariate.Columns, estimated []Coefficient, reciprocity float64) (err error) {
	space, names := net.Graph.Space(), x.Names()
	m := model.Logistic{Intercept: &estimated[0].Estimate, Kind: space.Kind, Rows: space.Rows, Reciprocity: reciprocity}
	all := slices.Clone(estimated)
	for _, name := range names[len(estimated)-1:] {
		all = append(all, Coefficient{name, 1, 0})
	}
	for _, c := range all[1:] {
		m.Coef = append(m.Coef, c.Estimate)
	}
	if x == nil {
		p := 1 / (1 + math.Exp(-*m.Intercept))
		r.WriteKeys = func(y *YAML, _ string) { y.Line("model: er\np: %v", p); y.Reciprocity(reciprocity) }
		r.Model, err = model.ER{P: p, Adjust: m.Adjust}.New(space.Vertices())
		return err
	}
	m.Covariates = x
	r.Table = &Table{Needed: true, Write: func(w io.Writer, _ *netfile.Nodes) error {
		return netfile.WriteNodes(w, net, covariate.Attributes(net, names))
	}}
	if !x.FromNodes() {
		r.Table = pairsTable(x)
	}
	r.WriteKeys = func(y *YAML, tablePath string) {
		y.Line("model: logistic")
		writeCoefficients(y, all)
		y.Reciprocity(reciprocity)
		if !x.FromNodes() {
			y.Line("covariates: %q", tablePath)
			return
		}
		y.Line("nodes: %q\ncolumns:", tablePath)
		for _, name := range names {
			y.Line("  - %s", strconv.Quote(strings.ToValidUTF8(name, "?")))
		}
	}
	r.Model, err = m.New(space.Vertices())
	return err
}
