package netfile

import (
	"cmp"
	"regexp"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// Pairs holds covariates of all pairs of nodes.
type Pairs struct {
	Nodes   *Nodes
	Space   network.Space
	Names   []string
	Columns [][]float64 // by [network.Space.Slot]
	Notices []string    // what was assumed or left out in reading the file
}

// ReadPairs reads a table with a row for every pair of nodes: its two ends, and
// covariates. It keeps the named columns, or all numeric ones if columns is nil.
// The file must hold exactly the given nodes; if nodes is nil, its own are
// taken, sorted by name.
func ReadPairs(path string, nodes *Nodes, columns []string) (*Pairs, error) {
	return ReadPairsIn(network.Space{}, path, nodes, columns)
}

// ReadPairsIn is [ReadPairs] for a kind of graph. An arc without a row has the values of its
// reverse. If nodes is nil, those of the first column are the rows of a bipartite graph.
func ReadPairsIn(space network.Space, path string, nodes *Nodes, columns []string) (*Pairs, error) {
	return readFile(path, table.Sheet{Usual: "pairs"}, func(s *table.Source) (*Pairs, error) {
		rows, err := readPairRows(s, columns)
		if err != nil {
			return nil, err
		}
		if nodes == nil {
			nodes = rows.nodes
			renumber(rows.ends, nodes.sort())
		}
		if nodes == rows.nodes && space.Kind == network.Bipartite {
			renumber(rows.ends, nodes.reorder(firstEndsFirst(nodes.Len(), rows.ends)))
			space.Rows = max(1, slices.Index(firstEnds(nodes.Len(), rows.ends), false))
		}
		space.Nodes = nodes.Len()
		return rows.arrange(nodes, space)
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

// arrange puts the values in the order of the given nodes, which fill a space.
func (p *pairRows) arrange(nodes *Nodes, space network.Space) (*Pairs, error) {
	places, err := p.nodes.placesAmong(nodes)
	if err != nil {
		return nil, err
	}
	renumber(p.ends, places)
	rowOf, err := p.findRows(nodes, space)
	if err != nil {
		return nil, err
	}
	pairs := &Pairs{Nodes: nodes, Space: space, Names: p.names, Notices: p.nodes.source.Notices}
	for _, values := range p.values {
		arranged := make([]float64, len(rowOf))
		for slot, row := range rowOf {
			arranged[slot] = values[max(0, row-1)]
		}
		pairs.Columns = append(pairs.Columns, arranged)
	}
	return pairs, nil
}

// findRows returns the row of each slot, from 1.
func (p *pairRows) findRows(nodes *Nodes, space network.Space) ([]int32, error) {
	s := p.nodes.source
	// With far fewer rows than pairs, one of the first is missing.
	rowOf := make([]int32, min(space.Slots(), 4*len(p.ends)+2))
	slotOf := func(link network.Edge) (int, bool) {
		e := space.Edge(link)
		slot := space.Slot(int(e.From), int(e.To))
		return slot, space.Allows(int(e.From), int(e.To)) && slot < len(rowOf)
	}
	for row, link := range p.ends {
		slot, wanted := slotOf(link)
		if !wanted {
			continue
		}
		earlier := rowOf[slot] - 1
		k := slices.IndexFunc(p.values, func(v []float64) bool { return earlier >= 0 && v[row] != v[earlier] })
		if k >= 0 {
			return nil, s.Errorf(int(p.lines[row]), "this pair has another %s at %s: covariates must be symmetric, unless the graph is directed",
				prose.Quote(p.names[k]), s.Place(int(p.lines[earlier])))
		}
		rowOf[slot] = int32(row + 1)
	}
	for row := 0; row < len(p.ends) && space.Kind == network.Directed; row++ {
		slot, wanted := slotOf(network.Edge{From: p.ends[row].To, To: p.ends[row].From})
		if wanted && rowOf[slot] == 0 {
			rowOf[slot] = int32(row + 1)
		}
	}
	for i := space.Split(); i < space.Vertices(); i++ {
		for j := range cmp.Or(space.Split(), i) {
			if space.Allows(i, j) && rowOf[space.Slot(i, j)] == 0 {
				return nil, s.Errorf(0, "no row for the pair %s, %s: all %d pairs of the %d nodes need one, edge or not",
					prose.Quote(nodes.Name(j)), prose.Quote(nodes.Name(space.Node(i))), space.Dyads(), space.Nodes)
			}
		}
	}
	return rowOf, nil
}
