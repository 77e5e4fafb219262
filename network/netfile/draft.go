package netfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// draft is a network as its file gives it, with loops and duplicates.
type draft struct {
	*table.Source
	options Options
	format  string
	nodes   *Nodes
	edges   []network.Edge

	directed   bool // the file says so, of some edges at least
	symmetric  bool // it says of the latest edges that they have no direction
	twoModes   bool // each node that it names has the attribute of its mode
	matrix     bool // each edge is expected in both directions
	undeclared bool // nodes are known only as ends of edges
	declared   int  // the number of nodes, if a file gives it apart from their names

	groups *groups // of the edges, if a column parts them

	weighted, zero, negative, unweighted int // entries by their weight
}

func (d *draft) add(e network.Edge) {
	if len(d.edges) == cap(d.edges) {
		d.edges = slices.Grow(d.edges, len(d.edges)) // doubling copies less than append would
	}
	d.edges = append(d.edges, e)
	if d.symmetric && d.options.Graph == network.Directed {
		d.edges = append(d.edges, network.Edge{From: e.To, To: e.From})
	}
	if d.groups != nil {
		d.groups.catchUp(len(d.edges))
	}
}

// groupedNumber matches a number with thousands separators, which is never 0.
var groupedNumber = regexp.MustCompile(`^-?[1-9]\d{0,2}([,.' \x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)

// addWeighted adds an edge unless its weight is 0.
func (d *draft) addWeighted(e network.Edge, text []byte) error {
	weight, ok := float64(wholeNumber(text)), true
	if weight < 0 {
		weight, ok = table.Value(string(text))
	}
	switch {
	case ok:
	case table.IsMissing(string(text)):
		weight = 1
		d.unweighted++
	case groupedNumber.Match(text):
		weight = 1000
	default:
		return fmt.Errorf("the weight %s is not a finite number", prose.Quote(text))
	}
	if weight == 0 {
		d.zero++
		return nil
	}
	if weight != 1 {
		d.weighted++
	}
	if weight < 0 {
		d.negative++
	}
	d.add(e)
	return nil
}

func isWeight(name string) bool { return plain(name) == "weight" }

// weightAmong returns the weight among an edge's values, as a table's header would choose it.
func weightAmong(values []keyValue) []byte {
	k := slices.IndexFunc(values, func(v keyValue) bool { return isWeight(v.key) })
	if k < 0 {
		k = slices.IndexFunc(values, func(v keyValue) bool { return !isName(v.value) && weightWord.MatchString(plain(v.key)) })
	}
	if k < 0 {
		return nil
	}
	return bytes.TrimSpace([]byte(values[k].value))
}

// addEntry adds an edge whose weight is optional.
func (d *draft) addEntry(e network.Edge, weight []byte, line int) error {
	if len(weight) == 0 {
		d.add(e)
		return nil
	}
	return d.At(line, d.addWeighted(e, weight))
}

// declareNumbered makes the nodes those numbered from 1 to count.
func (d *draft) declareNumbered(count string, line int) error {
	n := wholeNumber(count)
	if n < 1 || n > maxNodes {
		return d.Errorf(line, "the number of nodes is %s, but must be from 1 to %d", prose.Quote(count), maxNodes)
	}
	d.nodes.numbered = n
	return nil
}

// numberedEdge returns the edge between two of the nodes numbered from 1.
func (d *draft) numberedEdge(from, to []byte, line int) (network.Edge, error) {
	e := network.Edge{From: d.nodes.find(from), To: d.nodes.find(to)}
	if e.From >= 0 && e.To >= 0 {
		return e, nil
	}
	if e.From >= 0 {
		from = to
	}
	return e, d.Errorf(line, "%s is not one of the nodes, which are numbered 1 to %d", prose.Quote(from), d.nodes.Len())
}

// addNumbered adds an edge between two of the nodes numbered from 1.
func (d *draft) addNumbered(from, to, weight []byte, line int) error {
	e, err := d.numberedEdge(from, to, line)
	if err != nil {
		return err
	}
	return d.addEntry(e, weight, line)
}

// renumber moves the ends of edges to their new places.
func renumber(edges []network.Edge, places []int32) {
	for k, e := range edges {
		edges[k] = network.Edge{From: places[e.From], To: places[e.To]}
	}
}

// finishAlone is [draft.finish] for a file of one network.
func (d *draft) finishAlone() (*Network, error) {
	listed, err := d.readNodeGroups("")
	if err != nil {
		return nil, err
	}
	return d.finish(listed[""])
}

// finish joins the nodes of a nodes file, if there is one, and the pairs to the draft, and makes its graph simple.
func (d *draft) finish(listed *Nodes) (_ *Network, err error) {
	options := d.options
	result := &Network{Name: d.Name, Format: d.format, options: options}
	if err := d.findModes(); err != nil {
		return nil, err
	}
	var notices []string
	if listed != nil {
		if err := d.join(listed); err != nil {
			return nil, err
		}
		notices = listed.source.Notices
	}
	var pairs *pairRows
	if options.Pairs != "" {
		sheet := table.Sheet{Name: options.PairsSheet, Usual: "pairs", Option: "PairsSheet"}
		pairs, err = readFile(options.Pairs, sheet, func(s *table.Source) (*pairRows, error) { return readPairRows(s, nil) })
		if err != nil {
			return nil, err
		}
	}
	bare := d.undeclared && pairs == nil
	if err := d.settleNodes(pairs); err != nil {
		return nil, err
	}
	if err := d.addIsolated(options.N, bare && !d.twoModes); err != nil {
		return nil, err
	}
	result.MayLackIsolated = bare && options.N == 0 && d.declared == 0
	if d.nodes.Len() == 0 {
		return nil, d.Errorf(0, "the file holds no edges and no nodes")
	}
	space, err := d.settleSpace()
	if err != nil {
		return nil, err
	}
	if pairs != nil {
		if result.Pairs, err = pairs.arrange(d.nodes, space); err != nil {
			return nil, err
		}
		notices = append(notices, result.Pairs.Notices...)
	}
	d.noticeWeights()
	result.Graph = d.simpleGraph(space)
	result.Nodes, result.Notices = d.nodes, slices.Concat(d.Notices, notices)
	return result, nil
}

// simpleGraph leaves out the loops and duplicates, with notices.
func (d *draft) simpleGraph(space network.Space) *network.Graph {
	for k := 0; k < len(d.edges) && space.Kind == network.Directed; k++ {
		if d.edges[k].From != d.edges[k].To {
			d.edges[k] = space.Edge(d.edges[k])
		}
	}
	edges, removed := simplify(space.Vertices(), d.edges)
	d.noticeRemoved(removed, len(edges), space.Kind)
	g := network.New(space.Vertices(), edges)
	g.SetKind(space)
	return g
}

// settleNodes fixes the nodes of an edge list that has no nodes file: its own, or those of the pairs.
func (d *draft) settleNodes(pairs *pairRows) error {
	if !d.undeclared {
		return nil
	}
	if pairs == nil {
		renumber(d.edges, d.nodes.sort())
		return d.nodes.checkNames()
	}
	renumber(pairs.ends, pairs.nodes.sort())
	if d.twoModes {
		renumber(pairs.ends, pairs.nodes.reorder(firstEndsFirst(pairs.nodes.Len(), pairs.ends)))
	}
	places, err := d.nodes.placesIn(pairs.nodes)
	if err != nil {
		return err
	}
	renumber(d.edges, places)
	pairs.nodes.attributes = d.nodes.movedAttributes(places, pairs.nodes.Len())
	d.nodes = pairs.nodes
	if d.twoModes {
		d.nodes.markModes(pairs.ends)
	}
	added := d.nodes.Len() - len(slices.Compact(slices.Sorted(slices.Values(places))))
	if added > 0 {
		d.nodes.source.Noticef(0, "added %s without edges", prose.Count(added, "node"))
	}
	return d.nodes.checkNames()
}

func (d *draft) noticeWeights() {
	if d.weighted > 0 {
		d.Noticef(0, "dropped the weights: any weight but 0 makes one edge")
	}
	if !d.matrix {
		d.noticeCount("left out %s of weight 0", d.zero, "edge")
	}
	d.noticeCount("kept %s of negative weight", d.negative, "edge")
	d.noticeCount("kept %s whose weight is missing", d.unweighted, "edge")
}

// noticeCount tells of a number of things, unless there are none.
func (d *draft) noticeCount(format string, count int, noun string) {
	if count > 0 {
		d.Noticef(0, format, prose.Count(count, noun))
	}
}

func (d *draft) noticeRemoved(r removed, edges int, kind network.Kind) {
	duplicates, direction := r.repeated, ""
	remedy := "; " + d.options.spell(asDirected) + " keeps the arcs"
	switch {
	case kind != network.Undirected:
		duplicates += r.reversed
	case d.matrix:
		d.noticeCount("the matrix is not symmetric in %s: either direction makes an edge"+remedy, edges-r.reversed, "pair")
	case d.directed:
		d.Noticef(0, "dropped the direction: either arc makes an edge, and %s had both%s", prose.Count(r.reversed, "pair"), remedy)
	case r.reversed > 0:
		duplicates, direction = duplicates+r.reversed, fmt.Sprintf(" (%d in the opposite direction, which is ignored%s)", r.reversed, remedy)
	}
	d.noticeCount("merged %s"+direction, duplicates, "duplicate edge")
	d.noticeCount("dropped %s", r.loops, "loop")
}
