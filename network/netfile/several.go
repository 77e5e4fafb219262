package netfile

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// mostNetworks bounds those of one file.
const mostNetworks = 100_000

// ReadSeveral reads a network for each value of [Options.By], in order of value. That is a
// column of an edge list, whose groups may then reuse the same names, or else an attribute of
// the nodes. A nodes file without that column lists the nodes of every network.
func ReadSeveral(r io.Reader, name string, options Options) ([]*Network, error) {
	s, err := table.NewSource(r, name, options.sheet())
	if err != nil {
		return nil, err
	}
	d, err := parse(s, options)
	if err != nil {
		return nil, err
	}
	if d.groups == nil {
		whole, err := d.finishAlone()
		if err != nil {
			return nil, err
		}
		return whole.splitBy(options.By)
	}
	listed, err := d.readNodeGroups(options.By)
	if err != nil {
		return nil, err
	}
	return d.finishGroups(listed)
}

// groups are the values of the column that parts an edge list.
type groups struct {
	column  int
	values  *Nodes // as if they were nodes
	current int32
	ofEdges []int32
}

func groupName(cell string) string { return string(canonical([]byte(cell))) }

// columnNamed returns the column with a name, in any letter case, or −1.
func columnNamed(t *table.Table, name string) int {
	return slices.IndexFunc(t.Header, func(heading string) bool { return name != "" && strings.EqualFold(heading, name) })
}

// namesColumn reports whether a table's header, or else its first row, has a name.
func namesColumn(t *table.Table, name string) bool {
	names := t.Header
	if names == nil && len(t.Head) > 0 {
		names = t.Head[0].Cells
	}
	return name != "" && slices.ContainsFunc(names, func(heading string) bool { return strings.EqualFold(heading, name) })
}

// groupWord matches the names of columns that tell separate networks apart.
var groupWord = regexp.MustCompile(`^(class(room)?|school|network|net|graph|village|group|site|replicate|cohort|team|colony)(id|no|number|name)?$`)

// findGroups keeps track of the column that was asked for, or else of one that may have been forgotten.
func (l *edgeList) findGroups() {
	column := columnNamed(l.table, l.options.By)
	if l.options.By == "" && l.options.Columns == nil {
		column = columnLike(l.table.Header, groupWord)
	}
	if column >= 0 && column != l.from && column != l.to {
		l.groups = &groups{column: column, values: &Nodes{source: l.Source}}
	}
}

// start takes the group of a table's current row.
func (g *groups) start(t *table.Table) (err error) {
	g.current, err = g.values.intern(t.Field(g.column), t.Line)
	return err
}

// catchUp puts the edges that have been added in the current group.
func (g *groups) catchUp(edges int) {
	for len(g.ofEdges) < edges {
		g.ofEdges = append(g.ofEdges, g.current)
	}
}

// checkGroups refuses to lay groups that use the same names over one another, unless that was asked for.
func (l *edgeList) checkGroups() error {
	g := l.groups
	if g == nil || l.options.By != "" {
		return nil
	}
	l.groups = nil
	latest, reused := make([]int32, l.nodes.Len()), map[int32]bool{}
	for k, e := range l.edges {
		for _, node := range []int32{e.From, e.To} {
			if latest[node] > 0 && latest[node] != g.ofEdges[k]+1 {
				reused[node] = true
			}
			latest[node] = g.ofEdges[k] + 1
		}
	}
	if 2*len(reused) < l.nodes.Len() {
		return nil
	}
	name := l.table.Heading(g.column)
	return l.table.Unclear(0, fmt.Sprintf("the %d values of %s use the same names of nodes", g.values.Len(), prose.Quote(name)),
		table.Reading{Option: option.Set("By", name), If: "each is a network of its own"}, l.withColumns("they make one network", l.from, l.to))
}

// finishGroups returns the network of each group of edges.
func (d *draft) finishGroups(listed map[string]*Nodes) (all []*Network, err error) {
	edges := map[string][]network.Edge{}
	for i := range d.groups.values.Len() {
		edges[d.groups.values.Name(i)] = nil
	}
	for k, e := range d.edges {
		name := d.groups.values.Name(int(d.groups.ofEdges[k]))
		edges[name] = append(edges[name], e)
	}
	if len(edges) == 0 {
		return nil, d.Errorf(0, "the file holds no edges")
	}
	_, unnamed := edges[""]
	if unnamed || len(edges) > mostNetworks {
		return nil, d.Errorf(d.groups.values.line(int(max(0, d.groups.values.find(nil)))), "each edge needs a %s, of which there may be %d at most", prose.Quote(d.options.By), mostNetworks)
	}
	d.noticeWeights()
	for _, name := range slices.SortedFunc(maps.Keys(edges), compareLevels) {
		nodes := cmp.Or(listed[name], listed[""])
		if nodes == nil && listed != nil {
			return nil, d.Errorf(0, "%s lists no node whose %s is %s: add them there", d.options.Nodes, prose.Quote(d.options.By), prose.Quote(name))
		}
		net, err := d.finishGroup(name, edges[name], nodes)
		if err != nil {
			return nil, err
		}
		all = append(all, net)
	}
	all[0].Notices = slices.Concat(d.Notices, all[0].Notices)
	return all, nil
}

func (d *draft) finishGroup(name string, edges []network.Edge, listed *Nodes) (_ *Network, err error) {
	source := &table.Source{Name: fmt.Sprintf("%s, %s %s", d.Name, d.options.By, name)}
	part := &draft{Source: source, options: d.options, format: d.format, nodes: d.nodes.clone(), edges: edges, directed: d.directed, twoModes: d.twoModes}
	if d.undeclared {
		part.nodes, part.undeclared = &Nodes{source: source}, true
	}
	for k := 0; k < len(edges) && d.undeclared; k++ {
		from, to := int(edges[k].From), int(edges[k].To)
		if edges[k], err = part.nodes.ends([]byte(d.nodes.Name(from)), []byte(d.nodes.Name(to)), d.nodes.line(max(from, to))); err != nil {
			return nil, err
		}
	}
	net, err := part.finish(listed.clone())
	if err == nil {
		net.Group = name
	}
	return net, err
}

// clone returns nodes that may be put in another order without a change to these. It is nil for nil.
func (n *Nodes) clone() *Nodes {
	if n == nil {
		return nil
	}
	copied := &Nodes{source: n.source, numbered: n.numbered, prefix: n.prefix, attributes: n.movedAttributes(indices[int32](n.Len()), n.Len())}
	for i, name := range n.names {
		_, _ = copied.add([]byte(name), n.line(i)) // they were not too many before
	}
	return copied
}

// splitBy returns the network among the nodes that have each value of an attribute.
func (n *Network) splitBy(name string) (all []*Network, _ error) {
	a, err := n.Nodes.Attribute(name)
	if err != nil {
		return nil, fmt.Errorf("%s has no column %s among its edges, and: %w", n.Name, prose.Quote(name), err)
	}
	labels, levels, err := a.Levels()
	if err != nil {
		return nil, err
	}
	members, between := make([][]int, len(levels)), n.Graph.EdgeCount()
	for i, label := range labels {
		members[label] = append(members[label], i)
	}
	for k, level := range levels {
		part := *n
		part.Name, part.Group, part.Notices = fmt.Sprintf("%s, %s %s", n.Name, a.Name, level), level, nil
		if err := part.keep(members[k]); err != nil {
			return nil, err
		}
		all, between = append(all, &part), between-part.Graph.EdgeCount()
	}
	all[0].Notices = slices.Concat(n.Notices, a.Notices)
	if between > 0 {
		all[0].Notices = append(all[0].Notices, fmt.Sprintf("%s: left out %s between different values of %s", n.Name, prose.Count(between, "edge"), prose.Quote(a.Name)))
	}
	return all, nil
}
