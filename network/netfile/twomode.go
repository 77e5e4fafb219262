package netfile

import (
	"slices"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

var (
	asDirected  = option.Set("Graph", network.Directed.String())
	asBipartite = option.Set("Graph", network.Bipartite.String())
)

// The nodes of a draft with two modes have an attribute that says which, so
// that it follows them through every change of order. No file can spell its name.
const modeAttribute, rowMode, columnMode = "\x00mode", "row", "column"

// modes returns that attribute, which it adds if need be.
func (n *Nodes) modes() *Attribute {
	k := slices.IndexFunc(n.attributes, func(a *Attribute) bool { return a.Name == modeAttribute })
	if k < 0 {
		return n.addAttribute(modeAttribute)
	}
	return n.attributes[k]
}

// markModes takes the first ends of some pairs as rows, and the second as columns.
func (n *Nodes) markModes(pairs []network.Edge) {
	modes := n.modes()
	for _, e := range pairs {
		modes.set(int(e.From), rowMode, 0)
		modes.set(int(e.To), columnMode, 0)
	}
}

// declareRows makes the first nodes one mode, and the rest the other.
func (d *draft) declareRows(rows, line int) error {
	if rows < 1 || rows >= d.nodes.Len() {
		return d.Errorf(line, "%d of the %d nodes are declared rows, but each mode needs one at least", rows, d.nodes.Len())
	}
	d.twoModes = true
	modes := d.nodes.modes()
	modes.cells = slices.Concat(slices.Repeat([]placedText{{rowMode, line}}, rows), slices.Repeat([]placedText{{columnMode, line}}, d.nodes.Len()-rows))
	return nil
}

// joinModes returns the rows and then the columns as one list. If a name is among both, all start with "row " or "column ".
func joinModes(source *table.Source, rows, columns *Nodes) (*Nodes, error) {
	shared := slices.ContainsFunc(indices[int](columns.Len()), func(j int) bool { return rows.find([]byte(columns.Name(j))) >= 0 })
	all := &Nodes{source: source}
	for side, nodes := range []*Nodes{rows, columns} {
		prefix := ""
		if shared {
			prefix = []string{rowMode, columnMode}[side] + " "
		}
		for i := range nodes.Len() {
			if err := all.declare(prefix+nodes.Name(i), nodes.line(i)); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// separateModes takes each edge as going from one of the rows to one of the columns, both counted from 0.
func (d *draft) separateModes(rows, columns *Nodes) (err error) {
	for k, e := range d.edges {
		if int(e.From) >= rows.Len() || int(e.To) >= columns.Len() {
			return d.Errorf(0, "row %d, column %d is outside the %d rows and %d columns that the file declares", e.From+1, e.To+1, rows.Len(), columns.Len())
		}
		d.edges[k].To += int32(rows.Len())
	}
	if d.nodes, err = joinModes(d.Source, rows, columns); err != nil {
		return err
	}
	d.undeclared = false
	return d.declareRows(rows.Len(), 0)
}

// findModes looks for the attribute by which networkx and igraph mark two modes. Failing that, if
// two modes were asked for, it takes them from the ends of the edges.
func (d *draft) findModes() error {
	if d.twoModes {
		return nil
	}
	for _, name := range []string{"bipartite", "type"} {
		labels, levels := d.twoLevels(name)
		within := func(e network.Edge) bool { return labels[e.From] == labels[e.To] }
		if labels != nil && !isName(levels[0]) && len(d.edges) > 0 && !slices.ContainsFunc(d.edges, within) {
			d.setModes(labels, 0)
			return nil
		}
	}
	if d.options.Graph != network.Bipartite {
		return nil
	}
	shared := d.sharedEnd()
	switch {
	case shared < 0:
		d.twoModes = true
		d.nodes.markModes(d.edges)
		return nil
	case d.undeclared && !slices.ContainsFunc(d.nodes.names, func(name string) bool { return wholeNumber(name) < 0 }) && (len(d.edges) < 20 || d.hasOddCycle()):
		return d.numberApart()
	}
	return d.Errorf(d.nodes.line(shared), "%s is the first end of one edge and the second of another: put each mode in its own column", prose.Quote(d.nodes.Name(shared)))
}

// twoLevels returns those of an attribute that has two, or nil.
func (d *draft) twoLevels(name string) (labels []int32, levels []string) {
	a, err := d.nodes.Attribute(name)
	if err == nil {
		labels, levels, err = a.Levels()
	}
	if err != nil || len(levels) != 2 {
		return nil, nil
	}
	return labels, levels
}

// setModes makes the nodes with one label rows, and the rest columns.
func (d *draft) setModes(labels []int32, ofRows int32) {
	d.twoModes = true
	modes := d.nodes.modes()
	for i, label := range labels {
		modes.set(i, []string{columnMode, rowMode}[kernel.Bit(label == ofRows)], 0)
	}
}

// sharedEnd returns a node that stands in both columns, or −1.
func (d *draft) sharedEnd() int {
	first := firstEnds(d.nodes.Len(), d.edges)
	k := slices.IndexFunc(d.edges, func(e network.Edge) bool { return first[e.To] })
	if k < 0 {
		return -1
	}
	return int(d.edges[k].To)
}

func firstEnds(nodes int, edges []network.Edge) []bool {
	first := make([]bool, nodes)
	for _, e := range edges {
		first[e.From] = true
	}
	return first
}

// firstEndsFirst returns an order of the nodes in which those that start an edge come first.
func firstEndsFirst(nodes int, edges []network.Edge) []int32 {
	first, order := firstEnds(nodes, edges), indices[int32](nodes)
	slices.SortStableFunc(order, func(a, b int32) int { return kernel.Bit(first[b]) - kernel.Bit(first[a]) })
	return order
}

// hasOddCycle reports whether the nodes, as they are named, cannot be of two modes.
func (d *draft) hasOddCycle() bool {
	parents := indices[int32](2 * d.nodes.Len()) // of each node in each mode
	root := func(x int32) int32 {
		for parents[x] != x {
			x, parents[x] = parents[x], parents[parents[x]]
		}
		return x
	}
	return slices.ContainsFunc(d.edges, func(e network.Edge) bool {
		parents[root(2*e.From)] = root(2*e.To + 1)
		parents[root(2*e.From+1)] = root(2 * e.To)
		return root(2*e.From) == root(2*e.From+1)
	})
}

// numberApart gives each column of an edge list its own nodes.
func (d *draft) numberApart() (err error) {
	rows, columns := &Nodes{source: d.Source}, &Nodes{source: d.Source}
	for k, e := range d.edges {
		if d.edges[k].From, err = rows.intern([]byte(d.nodes.Name(int(e.From))), d.nodes.line(int(e.From))); err != nil {
			return err
		}
		if d.edges[k].To, err = columns.intern([]byte(d.nodes.Name(int(e.To))), d.nodes.line(int(e.To))); err != nil {
			return err
		}
	}
	rowPlaces, columnPlaces := rows.sort(), columns.sort()
	for k, e := range d.edges {
		d.edges[k] = network.Edge{From: rowPlaces[e.From], To: columnPlaces[e.To]}
	}
	return d.separateModes(rows, columns)
}

// settleSpace returns the space of the draft's graph. It puts the rows of a bipartite one first.
func (d *draft) settleSpace() (network.Space, error) {
	space := network.Space{Nodes: d.nodes.Len(), Kind: d.options.Graph}
	if !d.twoModes {
		return space, nil
	}
	if space.Kind == network.Directed {
		return space, d.At(0, option.Errorf("this network has two modes, and so no directed form: leave out %s", asDirected))
	}
	if err := d.completeModes(); err != nil {
		return space, err
	}
	modes, order := d.nodes.modes(), indices[int32](space.Nodes)
	side := func(i int32) int { return kernel.Bit(modes.cells[i].text == columnMode) }
	k := slices.IndexFunc(d.edges, func(e network.Edge) bool { return side(e.From) == side(e.To) })
	if k >= 0 {
		return space, d.Errorf(0, "the edge from %s to %s joins two nodes of one mode: remove it, or correct the modes",
			prose.Quote(d.nodes.Name(int(d.edges[k].From))), prose.Quote(d.nodes.Name(int(d.edges[k].To))))
	}
	d.nodes.attributes = slices.DeleteFunc(d.nodes.attributes, func(a *Attribute) bool { return a == modes })
	bySide := func(a, b int32) int { return side(a) - side(b) }
	if !slices.IsSortedFunc(order, bySide) {
		slices.SortStableFunc(order, bySide)
		renumber(d.edges, d.nodes.reorder(order))
	}
	space.Kind, space.Rows = network.Bipartite, slices.IndexFunc(order, func(i int32) bool { return side(i) == 1 })
	if space.Rows < 1 {
		return space, d.Errorf(0, "the network has no nodes of one of its two modes")
	}
	return space, nil
}

// completeModes gives the nodes without edges their modes, by an attribute that tells those of the others.
func (d *draft) completeModes() error {
	modes, all := d.nodes.modes(), indices[int](d.nodes.Len())
	unknown := slices.IndexFunc(all, modes.lacks)
	if unknown < 0 {
		return nil
	}
	isRow := func(i int) bool { return !modes.lacks(i) && modes.cells[i].text == rowMode }
	row := slices.IndexFunc(all, isRow)
	for _, name := range d.nodes.AttributeNames() {
		labels, _ := d.twoLevels(name)
		if labels != nil && row >= 0 && !slices.ContainsFunc(all, func(i int) bool { return !modes.lacks(i) && isRow(i) != (labels[i] == labels[row]) }) {
			d.setModes(labels, labels[row])
			return nil
		}
	}
	return d.nodes.source.Errorf(d.nodes.line(unknown), "node %s has no edge, so its mode is not known: give the nodes a column that says which each has", prose.Quote(d.nodes.Name(unknown)))
}
