package covariate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"simstudy/network/netfile"
)

// maxCovariates is the largest number of columns that the terms may expand to.
const maxCovariates = 200

const termForms = "same(x), mix(x), levels(x), absdiff(x), sum(x), levels(absdiff(x)), sender(x), receiver(x), row(x) or column(x) of a node attribute x"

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
//	sender(x)           the value at the start of an arc; for text, 1 for each value but the first
//	receiver(x)         the same at its end; row(x) and column(x) serve a bipartite graph
//	levels(absdiff(x))  for each distance but 0: 1 if the ends are that far apart
//
// One column of the last kinds can be named alone: mix(x=value:value), both(x=value),
// one(x=value) or absdiff(x)=distance. All columns of the pairs file come first, unless the terms name some.
func New(net *netfile.Network, terms []string) (*Columns, error) {
	if net.Pairs != nil && !slices.ContainsFunc(terms, func(term string) bool { return pairColumn(net, term) >= 0 }) {
		terms = slices.Concat(net.Pairs.Names, terms)
	}
	if len(terms) == 0 {
		return nil, fmt.Errorf("a logistic model needs covariates: give a pairs file, or terms such as %s", termForms)
	}
	return Only(net, terms...)
}

// Only is like [New], but takes no column that the terms do not name. Without terms it is nil.
func Only(net *netfile.Network, terms ...string) (*Columns, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	x := &Columns{space: net.Graph.Space(), terms: terms}
	for _, term := range terms {
		columns, err := x.expand(net, term)
		if err != nil {
			return nil, fmt.Errorf("covariate %s: %w", term, err)
		}
		x.add(columns)
	}
	return x, x.finish()
}

// add appends the columns whose names are new.
func (x *Columns) add(columns []column) {
	for _, c := range columns {
		if !slices.ContainsFunc(x.columns, func(other column) bool { return other.name == c.name }) {
			x.columns = append(x.columns, c)
		}
	}
}

// Add returns the columns of x, which may be nil, and then those of some terms.
func (x *Columns) Add(net *netfile.Network, terms ...string) (*Columns, error) {
	more, err := Only(net, terms...)
	if err != nil {
		return nil, err
	}
	return x.Join(more)
}

// Join returns the columns of x and then those of more. Either may be nil.
func (x *Columns) Join(more *Columns) (*Columns, error) {
	if x == nil || more == nil {
		return cmp.Or(x, more), nil
	}
	all := &Columns{space: x.space, terms: slices.Concat(x.terms, more.terms), notices: slices.Concat(x.notices, more.notices)}
	all.add(slices.Concat(x.columns, more.columns))
	return all, all.finish()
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
	simpleTerm   = regexp.MustCompile(`^(same|mix|levels|absdiff|sum|sender|receiver|row|column)\s*\(\s*(.+?)\s*\)$`)
	nestedTerm   = regexp.MustCompile(`^(levels\s*\(\s*absdiff)\s*\(\s*(.+?)\s*\)\s*\)$`)
	levelTerm    = regexp.MustCompile(`^(both|one|mix|sender|receiver|row|column)\((.+?)=.+\)$`)
	distanceTerm = regexp.MustCompile(`^()(absdiff\(.+\))=[^()]+$`)
)

// pick returns the one column that a term names, out of those of a function of something.
func (x *Columns) pick(net *netfile.Network, term, function, of string) ([]column, error) {
	if function == "" || function == "both" || function == "one" {
		function = "levels"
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
		return []column{{name: net.Pairs.Names[c], kind: stored, values: net.Pairs.Columns[c], space: x.space}}, nil
	}
	for _, single := range []*regexp.Regexp{levelTerm, distanceTerm} {
		if parts := single.FindStringSubmatch(term); parts != nil {
			return x.pick(net, term, parts[1], parts[2])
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
		_, name := parseTerm(distanceTerm.ReplaceAllString(term, "$2"))
		if parts := levelTerm.FindStringSubmatch(term); parts != nil {
			name = parts[2]
		}
		if name != "" && name != unobserved {
			names = append(names, name)
		}
	}
	return names
}
