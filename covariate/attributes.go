package covariate

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network"
	"simstudy/network/netfile"
)

func (x *Columns) attributeColumns(function string, attribute *netfile.Attribute) ([]column, error) {
	if slices.Contains([]string{"sender", "receiver", "row", "column"}, function) {
		return x.sideColumns(function, attribute)
	}
	name := function + "(" + attribute.Name + ")"
	if function == "same" || function == "mix" || function == "levels" {
		labels, levels, err := attribute.Levels()
		if err != nil {
			return nil, err
		}
		x.notices = append(x.notices, attribute.Notices...)
		labels = slices.Repeat(labels, x.N()/len(labels))
		values := mapLabels(labels, func(label int32) float64 { return float64(label) })
		switch function {
		case "levels":
			return levelColumns(attribute.Name, labels, levels)
		case "mix":
			return x.mixingColumns(attribute.Name, values, levels)
		}
		return []column{{name: name, kind: apart, values: values}}, nil
	}
	values, err := attribute.Numbers()
	values = x.onVertices(values)
	switch {
	case err != nil:
		return nil, err
	case function == "absdiff":
		return []column{{name: name, kind: distance, values: values}}, nil
	case function == "sum":
		return []column{{name: name, kind: sum, values: values}}, nil
	}
	return distanceColumns(attribute.Name, values)
}

// onVertices repeats the values of a directed graph's nodes for their receivers.
func (x *Columns) onVertices(values []float64) []float64 {
	return slices.Repeat(values, x.N()/x.space.Nodes)
}

// sideColumns returns those that take a value at one end of a pair.
func (x *Columns) sideColumns(function string, attribute *netfile.Attribute) (columns []column, _ error) {
	side := slices.Index(Sides(x.space.Kind), function)
	if side < 0 {
		return nil, fmt.Errorf("the graph is %v; sender and receiver are for a directed one, row and column for a bipartite one, and sum for any", x.space.Kind)
	}
	if x.space.Kind == network.Bipartite {
		attribute = attribute.Among(side*x.space.Rows, max(x.space.Rows, side*x.space.Nodes))
	}
	add := func(name string, values []float64) {
		values = x.onVertices(values)
		for v := range values {
			values[v] *= kernel.Indicator(x.space.Side(v) == side)
		}
		columns = append(columns, column{name: function + "(" + name + ")", kind: sum, values: values})
	}
	values, err := attribute.Numbers()
	if err == nil {
		add(attribute.Name, values)
		return columns, nil
	}
	labels, levels, err := attribute.Levels()
	if err == nil && (len(levels) < 2 || len(levels) > maxCovariates) {
		err = fmt.Errorf("%s has %s there, and needs 2 to %d", prose.Quote(attribute.Name), prose.Count(len(levels), "value"), maxCovariates)
	}
	for k := 1; k < len(levels) && err == nil; k++ {
		add(attribute.Name+"="+levels[k], mapLabels(labels, func(label int32) float64 { return kernel.Indicator(int(label) == k) }))
	}
	return columns, err
}

// Sides names the functions that take a value at each end of a pair, if the ends differ in kind.
func Sides(kind network.Kind) []string {
	return map[network.Kind][]string{network.Directed: {"sender", "receiver"}, network.Bipartite: {"row", "column"}}[kind]
}

func mapLabels(labels []int32, value func(label int32) float64) []float64 {
	values := make([]float64, len(labels))
	for i, label := range labels {
		values[i] = value(label)
	}
	return values
}

func levelColumns(attribute string, labels []int32, levels []string) ([]column, error) {
	if 2*len(levels) > maxCovariates {
		return nil, fmt.Errorf("%s has %d values, too many for two columns each: use same, absdiff or sum", prose.Quote(attribute), len(levels))
	}
	var columns []column
	for k, level := range levels {
		has := mapLabels(labels, func(label int32) float64 { return kernel.Indicator(int(label) == k) })
		columns = append(columns,
			column{name: fmt.Sprintf("both(%s=%s)", attribute, level), kind: product, values: has},
			column{name: fmt.Sprintf("one(%s=%s)", attribute, level), kind: distance, values: has})
	}
	return columns, nil
}

// mixingColumns takes each vertex's value as its index among the levels. With two sides, the order of a pair counts.
func (x *Columns) mixingColumns(attribute string, values []float64, levels []string) ([]column, error) {
	count, shift := len(levels), len(levels)*(x.space.Sides()-1)
	present := make([]bool, count+shift)
	for v := range values {
		values[v] += float64(shift * x.space.Side(v))
		present[int(values[v])] = true
	}
	var columns []column
	for a := range levels {
		for b := max(a, shift); b < count+shift && len(columns) <= maxCovariates; b++ {
			if present[a] && present[b] {
				name := fmt.Sprintf("mix(%s=%s:%s)", attribute, levels[a], levels[b-shift])
				columns = append(columns, column{name: name, kind: mixing, values: values, pair: [2]float64{float64(a), float64(b)}})
			}
		}
	}
	if len(columns) > maxCovariates {
		return nil, fmt.Errorf("%s has %d values, too many for a column for each pair of them: merge some, or test them alone as the labels of a block model",
			prose.Quote(attribute), count)
	}
	return columns, nil
}

func distanceColumns(attribute string, values []float64) ([]column, error) {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	// Distances such as 0.3 − 0.2 and 0.2 − 0.1 differ only by rounding.
	slack := 1e-14 * max(-distinct[0], distinct[len(distinct)-1])
	var gaps []float64
	for i, high := range distinct {
		for _, low := range distinct[:i] {
			gap := high - low
			if gap > slack && !slices.ContainsFunc(gaps, func(other float64) bool { return math.Abs(other-gap) <= slack }) {
				gaps = append(gaps, gap)
			}
			if len(gaps) > maxCovariates {
				return nil, fmt.Errorf("%s has more than %d distances: use absdiff, or round the values", prose.Quote(attribute), maxCovariates)
			}
		}
	}
	slices.Sort(gaps)
	columns := make([]column, len(gaps))
	for k, gap := range gaps {
		name := fmt.Sprintf("absdiff(%s)=%s", attribute, strconv.FormatFloat(gap, 'g', 12, 64))
		columns[k] = column{name: name, kind: apart, values: values, gap: gap, slack: slack}
	}
	return columns, nil
}
