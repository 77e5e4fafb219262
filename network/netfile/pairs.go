package netfile

import (
	"regexp"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// Pairs holds covariates of all pairs of nodes.
type Pairs struct {
	Nodes   *Nodes
	Names   []string
	Columns [][]float64 // the pair of nodes i > j is at index i(i-1)/2 + j
	Notices []string    // what was assumed or left out in reading the file
}

// ReadPairs reads a table with a row for every pair of nodes: its two ends, and
// covariates. It keeps the named columns, or all numeric ones if columns is nil.
// The file must hold exactly the given nodes; if nodes is nil, its own are
// taken, sorted by name.
func ReadPairs(path string, nodes *Nodes, columns []string) (*Pairs, error) {
	return readFile(path, table.Sheet{Usual: "pairs"}, func(s *table.Source) (*Pairs, error) {
		rows, err := readPairRows(s, columns)
		if err != nil {
			return nil, err
		}
		return rows.arrange(nodes)
	})
}

// pairRows is a pairs file in the order of its rows.
type pairRows struct {
	nodes  *Nodes
	names  []string
	ends   []network.Edge
	lines  []int32
	values [][]float64 // by column
}

func readPairRows(s *table.Source, wanted []string) (*pairRows, error) {
	t, err := table.New(s, 0)
	if err != nil {
		return nil, err
	}
	seekHeader(t, namesEnds)
	if t.Header == nil && firstRowDiffers(t.Head) {
		t.TakeHeader()
	} else if t.Header == nil {
		t.Header = commentHeader(t, namesEnds)
	}
	from, to, _ := endColumns(t)
	columns, err := covariateColumns(t, from, to, wanted)
	if err != nil {
		return nil, err
	}
	p := &pairRows{nodes: &Nodes{source: s}, values: make([][]float64, len(columns))}
	for _, c := range columns {
		p.names = append(p.names, columnName(t, c))
	}
	numbers := make([]table.Numbers, len(columns))
	for t.Next() {
		pair, err := p.nodes.ends(t.Field(from), t.Field(to), t.Line)
		if err != nil {
			return nil, err
		}
		if pair.From == pair.To {
			continue
		}
		p.ends, p.lines = append(p.ends, pair), append(p.lines, int32(t.Line))
		for k, c := range columns {
			value, err := numbers[k].Parse(string(t.Field(c)), t.Line)
			if err != nil {
				return nil, t.Errorf(t.Line, "%s: %w", prose.Quote(p.names[k]), err)
			}
			p.values[k] = append(p.values[k], value)
		}
	}
	for k := range numbers {
		if line, err := numbers[k].Check(); err != nil {
			return nil, t.Errorf(line, "%s: %w", prose.Quote(p.names[k]), err)
		}
	}
	return p, t.Err()
}

// ends returns the nodes that a row names, adding those that are new.
func (n *Nodes) ends(from, to []byte, line int) (e network.Edge, err error) {
	if len(from) == 0 || len(to) == 0 {
		return e, n.source.Errorf(line, "the row does not name two nodes: complete or remove it (nodes without edges go in a nodes file)")
	}
	if e.From, err = n.intern(from, line); err != nil {
		return e, err
	}
	e.To, err = n.intern(to, line)
	return e, err
}

// quantity matches a number with thousands separators or a unit, which is no text to leave out.
var quantity = regexp.MustCompile(`^[-+−$€£]*\d+([,.' \x{a0}\x{202f}]\d{3})*([.,]\d+)?( ?[%$€£]| \pL{1,5})?$`)

func covariateColumns(t *table.Table, from, to int, wanted []string) ([]int, error) {
	if len(t.Head) == 0 {
		return nil, t.Errorf(0, "the file lists no pairs")
	}
	var columns []int
	for _, name := range wanted {
		c, err := chooseColumn(t, name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	if wanted != nil {
		return columns, nil
	}
	for c := range t.Width() {
		cells := column(t.Head, c)
		hasNumber := slices.ContainsFunc(cells, func(cell string) bool { return !isText(cell) && !isGap(cell) || quantity.MatchString(cell) })
		switch {
		case c == from || c == to || c < rowNameColumns(t):
		case slices.ContainsFunc(cells, isText) && !hasNumber:
			t.Noticef(0, "left out %s, which holds text, not numbers", prose.Quote(columnName(t, c)))
		default:
			columns = append(columns, c)
		}
	}
	if len(columns) == 0 {
		return nil, t.Errorf(0, "no covariates: a pairs file has two columns of nodes, then columns of numbers")
	}
	return columns, nil
}

// arrange puts the values in the order of the given nodes, or else of its own, sorted.
func (p *pairRows) arrange(nodes *Nodes) (*Pairs, error) {
	s := p.nodes.source
	places, err := p.nodes.placesAmong(nodes)
	if err != nil {
		return nil, err
	}
	if nodes == nil {
		nodes = p.nodes
	}
	// With fewer rows than pairs, one of the first len(rows)+1 is missing.
	n := nodes.Len()
	rowOf := make([]int32, min(n*(n-1)/2, len(p.ends)+1)) // from 1
	for row, e := range p.ends {
		index := network.PairIndex(places[e.From], places[e.To])
		if index >= len(rowOf) || places[e.From] == places[e.To] {
			continue
		}
		earlier := rowOf[index] - 1
		if earlier >= 0 {
			k := slices.IndexFunc(p.values, func(v []float64) bool { return v[row] != v[earlier] })
			if k >= 0 {
				return nil, s.Errorf(int(p.lines[row]), "this pair has another %s at %s: covariates must be symmetric", prose.Quote(p.names[k]), s.Place(int(p.lines[earlier])))
			}
		}
		rowOf[index] = int32(row + 1)
	}
	j := slices.Index(rowOf, 0)
	if j >= 0 {
		i := 1
		for ; j >= i; i++ {
			j -= i
		}
		return nil, s.Errorf(0, "no row for the pair %s, %s: all %d pairs of the %d nodes need one, edge or not", prose.Quote(nodes.Name(j)), prose.Quote(nodes.Name(i)), n*(n-1)/2, n)
	}
	pairs := &Pairs{Nodes: nodes, Names: p.names, Notices: s.Notices}
	for _, values := range p.values {
		arranged := make([]float64, len(rowOf))
		for index, row := range rowOf {
			arranged[index] = values[row-1]
		}
		pairs.Columns = append(pairs.Columns, arranged)
	}
	return pairs, nil
}
