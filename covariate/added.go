package covariate

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/stream"
)

// unobserved stands for a node attribute that the network does not have.
const unobserved = "?"

// Unobserved reports whether a term is of the attribute ?, which nobody observed:
// two equal groups in same(?), and a standard normal trait in absdiff(?) and sum(?).
func Unobserved(term string) bool {
	_, attribute := parseTerm(term)
	return attribute == unobserved
}

// Single returns the one column of a term. An [Unobserved] attribute gets typical values.
func Single(net *netfile.Network, term string) (*Columns, error) {
	x := &Columns{space: net.Graph.Space(), terms: []string{term}}
	only, err := x.singleColumn(net, term)
	if err != nil {
		return nil, err
	}
	x.columns = []column{only}
	return x, x.finish()
}

// IsDistance reports whether column c grows as the ends of a pair differ.
func (x *Columns) IsDistance(c int) bool { return x.columns[c].kind == distance }

func (x *Columns) singleColumn(net *netfile.Network, term string) (column, error) {
	if Unobserved(term) {
		function, _ := parseTerm(term)
		c, err := unobservedColumn(function, x.space.Nodes)
		c.values = x.onVertices(c.values)
		return c, err
	}
	columns, err := x.expand(net, term)
	if err != nil {
		return column{}, err
	}
	if len(columns) != 1 {
		names := (&Columns{columns: columns}).Names()
		return column{}, fmt.Errorf("it makes %s; name one of them: %s", prose.Count(len(columns), "column"), prose.List(names, "or"))
	}
	return columns[0], nil
}

// unobservedColumn deals out evenly spaced quantiles in a random order.
func unobservedColumn(function string, n int) (column, error) {
	kind, known := map[string]kind{"same": apart, "absdiff": distance, "sum": sum}[function]
	if !known {
		return column{}, errors.New("an unobserved attribute goes in same(?), absdiff(?) or sum(?)")
	}
	c := column{name: function + "(?)", kind: kind, values: make([]float64, n)}
	for i, rank := range stream.New(0, "unobserved attribute").Rand().Perm(n) {
		c.values[i] = distuv.UnitNormal.Quantile((float64(rank) + 0.5) / float64(n))
		if kind == apart {
			c.values[i] = kernel.Indicator(2*rank < n)
		}
	}
	return c, nil
}

// LastRedrawn are columns whose last is [Unobserved], and so differs from graph to graph.
type LastRedrawn struct{ *Columns }

// Redraw implements [model.Redrawable]. Groups keep their sizes, and traits are independent.
func (r LastRedrawn) Redraw(seed uint64) model.Covariates {
	x := &Columns{space: r.space, columns: slices.Clone(r.columns)}
	c, key := &x.columns[len(x.columns)-1], stream.New(seed, "unobserved attribute")
	c.values, c.rows = slices.Clone(c.values[:x.space.Nodes]), nil
	if c.kind == apart {
		key.Rand().Shuffle(len(c.values), func(i, j int) { c.values[i], c.values[j] = c.values[j], c.values[i] })
	} else {
		model.FillNormal(c.values, key, 1)
	}
	c.values = x.onVertices(c.values)
	c.findRange()
	return x
}
