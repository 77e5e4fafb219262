// Package covariate builds the columns of a logistic model from a network's
// attributes, by terms such as same(party) and absdiff(age).
package covariate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Columns are the columns of a logistic model for a network. They implement
// [simstudy/model.Covariates], and those built from node attributes take O(n) memory.
type Columns struct {
	notices []string // doubts about the attributes
	space   network.Space
	terms   []string // what the columns were built from
	columns []column
	types   *model.NodeTypes // nil unless the nodes are of a few kinds
	key     string
}

// kind says how a column's value for a pair follows from its values.
type kind int

const (
	stored   kind = iota // one value for each pair; the rest have one for each vertex
	sum                  // of the two ends
	product              // likewise
	distance             // between them
	apart                // 1 if that distance is gap, to within slack
	mixing               // 1 if the ends have the two values of pair, in either order
)

type column struct {
	name       string
	kind       kind
	values     []float64
	space      network.Space // of a stored column
	gap, slack float64
	pair       [2]float64            // the lower first
	low, high  float64               // bound its values for the pairs
	rows       map[float64][]float64 // by the value of a node, if there are few
}

func (c *column) at(i, j int) float64 {
	switch c.kind {
	case sum:
		return c.values[i] + c.values[j]
	case product:
		return c.values[i] * c.values[j]
	case distance:
		return math.Abs(c.values[i] - c.values[j])
	case apart:
		return kernel.Indicator(math.Abs(math.Abs(c.values[i]-c.values[j])-c.gap) <= c.slack)
	case mixing:
		return kernel.Indicator([2]float64{min(c.values[i], c.values[j]), max(c.values[i], c.values[j])} == c.pair)
	}
	if !c.space.Allows(i, j) {
		return 0
	}
	return c.values[c.space.Slot(i, j)]
}

// findRange sets low and high.
func (c *column) findRange() {
	least, most := slices.Min(c.values), slices.Max(c.values)
	switch c.kind {
	case stored:
		c.low, c.high = least, most
	case sum:
		c.low, c.high = 2*least, 2*most
	case distance:
		c.low, c.high = 0, most-least
	default:
		c.low, c.high = 0, 1
	}
}

// tabulate keeps the rows of a column whose nodes have few values. Every refit
// of a bootstrap reads them again.
func (c *column) tabulate() {
	const mostValues = 16
	examples := map[float64]int{}
	for i, value := range c.values {
		examples[value] = i
		if len(examples) > mostValues {
			return
		}
	}
	c.rows = map[float64][]float64{}
	for value, i := range examples {
		c.rows[value] = make([]float64, len(c.values))
		for j := range c.values {
			c.rows[value][j] = c.at(i, j)
		}
	}
}

// finish finds the types or else tabulates the columns, and computes the key.
func (x *Columns) finish() error {
	if len(x.columns) > maxCovariates {
		return fmt.Errorf("the covariates make %d columns, more than the limit of %d", len(x.columns), maxCovariates)
	}
	var attributes [][]float64
	for _, c := range x.columns {
		if c.kind != stored {
			attributes = append(attributes, c.values)
		}
	}
	if len(attributes) == len(x.columns) {
		x.types = model.NewNodeTypes(x.N(), attributes)
	}

	hash := sha256.New()
	for k := range x.columns {
		c := &x.columns[k]
		c.findRange()
		if c.kind != stored && x.types == nil {
			c.tabulate()
		}
		fmt.Fprintln(hash, c.kind, c.gap, len(c.values))
		if c.kind == mixing {
			fmt.Fprintln(hash, c.pair)
		}
		if err := binary.Write(hash, binary.LittleEndian, c.values); err != nil {
			return err
		}
	}
	x.key = fmt.Sprintf("terms(%x)", hash.Sum(nil)[:16])
	return nil
}

// N returns the number of vertices.
func (x *Columns) N() int { return x.space.Vertices() }

// Space returns that of the network.
func (x *Columns) Space() network.Space { return x.space }

// FromNodes reports whether all the columns follow from attributes of the nodes.
func (x *Columns) FromNodes() bool {
	return !slices.ContainsFunc(x.columns, func(c column) bool { return c.kind == stored })
}

// Count returns the number of columns.
func (x *Columns) Count() int { return len(x.columns) }

// Key identifies the values.
func (x *Columns) Key() string { return x.key }

// NodeTypes returns the kinds of node, if they are few and decide every column.
func (x *Columns) NodeTypes() *model.NodeTypes { return x.types }

// Range returns bounds on column c.
func (x *Columns) Range(c int) (low, high float64) { return x.columns[c].low, x.columns[c].high }

// Names returns the name of each column.
func (x *Columns) Names() []string {
	if x == nil {
		return nil
	}
	names := make([]string, len(x.columns))
	for c := range names {
		names[c] = x.columns[c].name
	}
	return names
}

// Terms returns what the columns were built from.
func (x *Columns) Terms() []string { return x.terms }

// Notices returns any doubts about the attributes.
func (x *Columns) Notices() []string { return slices.Compact(slices.Clone(x.notices)) }

// Row sets dst[j] to column c of the pair (i, j).
func (x *Columns) Row(c, i int, dst []float64) {
	column, done := &x.columns[c], 0
	switch {
	case column.kind == stored && x.space.Kind == network.Undirected:
		done = copy(dst[:min(i, len(dst))], column.values[network.PairIndex(i, 0):])
	case column.rows != nil:
		done = copy(dst, column.rows[column.values[i]])
	case column.kind == distance:
		clear(dst)
		kernel.AddDistance(dst, column.values, 1, column.values[i])
		return
	case column.kind == sum:
		kernel.Affine(dst, column.values, 1, column.values[i])
		return
	}
	for j := done; j < len(dst); j++ {
		dst[j] = column.at(i, j)
	}
}

// Pairs sets dst[k] to column c of pairs[k].
func (x *Columns) Pairs(c int, pairs []network.Edge, dst []float64) {
	for k, e := range pairs {
		dst[k] = x.columns[c].at(int(e.From), int(e.To))
	}
}
