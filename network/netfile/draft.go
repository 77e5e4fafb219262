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
	format string
	nodes  *Nodes
	edges  []network.Edge

	directed   bool // the file says so
	matrix     bool // each edge is expected in both directions
	undeclared bool // nodes are known only as ends of edges
	declared   int  // the number of nodes, if a file gives it apart from their names

	weighted, zero, negative, unweighted int // entries by their weight
}

func (d *draft) add(e network.Edge) {
	if len(d.edges) == cap(d.edges) {
		d.edges = slices.Grow(d.edges, len(d.edges)) // doubling copies less than append would
	}
	d.edges = append(d.edges, e)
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

// renumber moves the ends of the edges to their new places.
func (d *draft) renumber(places []int32) {
	for k, e := range d.edges {
		d.edges[k] = network.Edge{From: places[e.From], To: places[e.To]}
	}
}

// finish joins the other files to the draft, and makes its graph simple.
func (d *draft) finish(options Options) (*Network, error) {
	result := &Network{Name: d.Name, Format: d.format}
	var notices []string
	if options.Nodes != "" {
		listed, err := readFile(options.Nodes, nodesSheet(options.NodesSheet), func(s *table.Source) (*Nodes, error) { return readNodes(s, d.nodes) })
		if err != nil {
			return nil, err
		}
		if err := d.join(listed); err != nil {
			return nil, err
		}
		notices = listed.source.Notices
	}
	var pairs *pairRows
	if options.Pairs != "" {
		var err error
		if pairs, err = readFile(options.Pairs, pairsSheet(options.PairsSheet), func(s *table.Source) (*pairRows, error) { return readPairRows(s, nil) }); err != nil {
			return nil, err
		}
	}
	if d.undeclared {
		if err := d.settleNodes(pairs); err != nil {
			return nil, err
		}
	}
	bare := d.undeclared && pairs == nil
	if err := d.addIsolated(options.N, bare); err != nil {
		return nil, err
	}
	result.MayLackIsolated = bare && options.N == 0 && d.declared == 0
	if d.nodes.Len() == 0 {
		return nil, d.Errorf(0, "the file holds no edges and no nodes")
	}
	if pairs != nil {
		var err error
		if result.Pairs, err = pairs.arrange(d.nodes); err != nil {
			return nil, err
		}
		notices = append(notices, result.Pairs.Notices...)
	}
	edges, removed := simplify(d.nodes.Len(), d.edges)
	d.noticeWeights()
	d.noticeRemoved(removed, len(edges))
	result.Graph, result.Nodes, result.Notices = network.New(d.nodes.Len(), edges), d.nodes, slices.Concat(d.Notices, notices)
	return result, nil
}

// settleNodes fixes the nodes of an edge list that has no nodes file.
func (d *draft) settleNodes(pairs *pairRows) error {
	if pairs != nil {
		places, err := d.nodes.placesIn(pairs.nodes)
		if err != nil {
			return err
		}
		if added := pairs.nodes.Len() - len(slices.Compact(slices.Sorted(slices.Values(places)))); added > 0 {
			pairs.nodes.source.Noticef(0, "added %s without edges", prose.Count(added, "node"))
		}
		d.nodes = &Nodes{source: pairs.nodes.source}
		for i, name := range pairs.nodes.names {
			if _, err := d.nodes.add([]byte(name), pairs.nodes.line(i)); err != nil {
				return err
			}
		}
		d.renumber(places)
	}
	d.renumber(d.nodes.sort())
	return d.nodes.checkNames()
}

func (d *draft) noticeWeights() {
	if d.weighted > 0 {
		d.Noticef(0, "dropped the weights: any weight but 0 makes one edge")
	}
	if d.zero > 0 && !d.matrix {
		d.Noticef(0, "left out %s of weight 0", prose.Count(d.zero, "edge"))
	}
	if d.negative > 0 {
		d.Noticef(0, "kept %s of negative weight", prose.Count(d.negative, "edge"))
	}
	if d.unweighted > 0 {
		d.Noticef(0, "kept %s whose weight is missing", prose.Count(d.unweighted, "edge"))
	}
}

func (d *draft) noticeRemoved(r removed, edges int) {
	duplicates, direction := r.repeated, ""
	switch {
	case d.matrix && r.reversed < edges:
		d.Noticef(0, "the matrix is not symmetric in %s: either direction makes an edge", prose.Count(edges-r.reversed, "pair"))
	case d.matrix:
	case d.directed:
		d.Noticef(0, "dropped the direction: either arc makes an edge, and %s had both", prose.Count(r.reversed, "pair"))
	case r.reversed > 0:
		duplicates, direction = duplicates+r.reversed, fmt.Sprintf(" (%d in the opposite direction, which is ignored)", r.reversed)
	}
	if duplicates > 0 {
		d.Noticef(0, "merged %s%s", prose.Count(duplicates, "duplicate edge"), direction)
	}
	if r.loops > 0 {
		d.Noticef(0, "dropped %s", prose.Count(r.loops, "loop"))
	}
}
