package covariate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network/netfile"
)

// maxCovariates is the largest number of columns that the terms may expand to.
const maxCovariates = 200

const termForms = "same(x), mix(x), levels(x), absdiff(x), sum(x) or levels(absdiff(x)) of a node attribute x"

// Split splits a list such as "same(party), levels(sex)" at the commas or
// plus signs between its terms.
func Split(list string) []string {
	depth := 0
	terms := strings.FieldsFunc(list, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0 && (r == ',' || r == '+')
	})
	for k := range terms {
		terms[k] = strings.TrimSpace(terms[k])
	}
	return slices.DeleteFunc(terms, func(term string) bool { return term == "" })
}

// New builds the columns of a logistic model. A term is the name of a
// column of the network's pairs file, or one of these for a node attribute x:
//
//	same(x)             1 if both ends have the same value
//	mix(x)              for each pair of values: 1 if the ends have them; the block model on x
//	levels(x)           for each value: 1 if both ends have it, and 1 if exactly one does
//	absdiff(x)          the distance between the ends' values
//	sum(x)              their sum
//	levels(absdiff(x))  for each distance but 0: 1 if the ends are that far apart
//
// One column of the last kinds can be named alone: mix(x=value:value), both(x=value),
// one(x=value) or absdiff(x)=distance. All columns of the pairs file come first, unless the terms name some.
func New(net *netfile.Network, terms []string) (*Columns, error) {
	x := &Columns{n: net.Graph.N()}
	if net.Pairs != nil && !slices.ContainsFunc(terms, func(term string) bool { return pairColumn(net, term) >= 0 }) {
		for c, name := range net.Pairs.Names {
			x.columns = append(x.columns, column{name: name, kind: stored, values: net.Pairs.Columns[c]})
		}
		x.terms = x.Names()
	}
	x.terms = append(x.terms, terms...)
	for _, term := range terms {
		columns, err := x.expand(net, term)
		if err != nil {
			return nil, fmt.Errorf("covariate %s: %w", term, err)
		}
		for _, c := range columns {
			if !slices.Contains(x.Names(), c.name) {
				x.columns = append(x.columns, c)
			}
		}
	}
	if len(x.columns) > maxCovariates {
		return nil, fmt.Errorf("the covariates make %d columns, more than the limit of %d", len(x.columns), maxCovariates)
	}
	if len(x.columns) == 0 {
		return nil, fmt.Errorf("a logistic model needs covariates: give a pairs file, or terms such as %s", termForms)
	}
	return x, x.finish()
}

func pairColumn(net *netfile.Network, name string) int {
	if net.Pairs == nil {
		return -1
	}
	if c := slices.Index(net.Pairs.Names, name); c >= 0 {
		return c
	}
	return slices.IndexFunc(net.Pairs.Names, func(other string) bool { return strings.EqualFold(other, name) })
}

var (
	simpleTerm   = regexp.MustCompile(`^(same|mix|levels|absdiff|sum)\s*\(\s*(.+?)\s*\)$`)
	nestedTerm   = regexp.MustCompile(`^(levels\s*\(\s*absdiff)\s*\(\s*(.+?)\s*\)\s*\)$`)
	levelTerm    = regexp.MustCompile(`^(?:both|one|mix)\((.+?)=.+\)$`)
	distanceTerm = regexp.MustCompile(`^(absdiff\(.+\))=[^()]+$`)
)

// pick returns the one column that a term names, out of those of mix(of) or levels(of).
func (x *Columns) pick(net *netfile.Network, term, of string) ([]column, error) {
	function := "levels"
	if strings.HasPrefix(term, "mix(") {
		function = "mix"
	}
	columns, err := x.expand(net, function+"("+of+")")
	if err != nil {
		return nil, err
	}
	if k := slices.IndexFunc(columns, func(c column) bool { return c.name == term }); k >= 0 {
		return columns[k : k+1], nil
	}
	return nil, fmt.Errorf("there is no such level among %s", strings.Join((&Columns{columns: columns}).Names(), ", "))
}

func (x *Columns) expand(net *netfile.Network, term string) ([]column, error) {
	if c := pairColumn(net, term); c >= 0 {
		return []column{{name: net.Pairs.Names[c], kind: stored, values: net.Pairs.Columns[c]}}, nil
	}
	for _, single := range []*regexp.Regexp{levelTerm, distanceTerm} {
		if parts := single.FindStringSubmatch(term); parts != nil {
			return x.pick(net, term, parts[1])
		}
	}
	function, name := parseTerm(term)
	if function == "" && net.Pairs != nil {
		return nil, fmt.Errorf("expected a column of the pairs file (%s), or %s", strings.Join(net.Pairs.Names, ", "), termForms)
	} else if function == "" {
		return nil, fmt.Errorf("expected %s", termForms)
	}
	attribute, err := net.Nodes.Attribute(name)
	if err != nil {
		return nil, err
	}
	return x.attributeColumns(function, attribute)
}

// parseTerm splits a term such as same(x), or returns empty texts.
func parseTerm(term string) (function, attribute string) {
	for _, form := range []*regexp.Regexp{nestedTerm, simpleTerm} {
		if parts := form.FindStringSubmatch(term); parts != nil {
			return parts[1], parts[2]
		}
	}
	return "", ""
}

// Attributes returns the names of the node attributes that some terms use.
func Attributes(net *netfile.Network, terms []string) (names []string) {
	for _, term := range terms {
		if pairColumn(net, term) >= 0 {
			continue
		}
		_, name := parseTerm(distanceTerm.ReplaceAllString(term, "$1"))
		if parts := levelTerm.FindStringSubmatch(term); parts != nil {
			name = parts[1]
		}
		if name != "" && name != unobserved {
			names = append(names, name)
		}
	}
	return names
}

func (x *Columns) attributeColumns(function string, attribute *netfile.Attribute) ([]column, error) {
	name := function + "(" + attribute.Name + ")"
	if function == "same" || function == "mix" || function == "levels" {
		labels, levels, err := attribute.Levels()
		if err != nil {
			return nil, err
		}
		x.notices = append(x.notices, attribute.Notices...)
		values := mapLabels(labels, func(label int32) float64 { return float64(label) })
		switch function {
		case "levels":
			return levelColumns(attribute.Name, labels, levels)
		case "mix":
			return mixingColumns(attribute.Name, values, levels)
		}
		return []column{{name: name, kind: apart, values: values}}, nil
	}
	values, err := attribute.Numbers()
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

// mixingColumns takes each node's value as its index among the levels.
func mixingColumns(attribute string, values []float64, levels []string) ([]column, error) {
	if len(levels)*(len(levels)+1)/2 > maxCovariates {
		return nil, fmt.Errorf("%s has %d values, too many for a column for each pair of them: merge some, or test them alone as the labels of a block model",
			prose.Quote(attribute), len(levels))
	}
	var columns []column
	for a := range levels {
		for b := a; b < len(levels); b++ {
			name := fmt.Sprintf("mix(%s=%s:%s)", attribute, levels[a], levels[b])
			columns = append(columns, column{name: name, kind: mixing, values: values, pair: [2]float64{float64(a), float64(b)}})
		}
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
