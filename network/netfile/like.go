package netfile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// ReadGraphs reads graphs on the network's nodes: each file of a folder, or the groups of an edge
// list with a column "graph". Their nodes are matched by name, or else taken in order.
func (n *Network) ReadGraphs(path string) (graphs []*network.Graph, _ error) {
	all, err := readFolderOrGroups(path, Options{Graph: n.Graph.Space().Kind, Spell: n.options.Spell})
	if err != nil {
		return nil, err
	}
	for _, other := range all {
		places, err := n.placesOf(other)
		if err != nil {
			return nil, err
		}
		links := slices.Clone(other.Graph.Links())
		renumber(links, places)
		if err := n.Graph.Space().Check(links, make([]int, len(links))); err != nil {
			return nil, fmt.Errorf("%s does not fit the nodes of %s: %w", other.Name, n.Name, err)
		}
		graphs = append(graphs, n.Graph.Space().New(links))
	}
	return graphs, nil
}

func readFolderOrGroups(path string, options Options) (all []*Network, _ error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // only read
		options.By = "graph"
		return ReadSeveral(file, path, options)
	}
	for _, entry := range entries {
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		net, err := ReadFile(filepath.Join(path, entry.Name()), options)
		if err != nil {
			return nil, err
		}
		all = append(all, net)
	}
	if all == nil {
		return nil, fmt.Errorf("the folder %s holds no files of graphs", path)
	}
	return all, nil
}

// placesOf returns the place of each of another network's nodes among those of n.
func (n *Network) placesOf(other *Network) ([]int32, error) {
	own, its := n.Graph.Space(), other.Graph.Space()
	complete := !other.MayLackIsolated && its.Kind != network.Bipartite
	if its.Rows > own.Rows || its.Nodes-its.Rows > own.Nodes-own.Rows || complete && its != own {
		return nil, option.Errorf("%s has %v, but %s has %v; if the network lacks its isolated nodes, give %s or a nodes file", other.Name, its, n.Name, own, option.Named("N"))
	}
	places, err := other.Nodes.placesIn(n.Nodes)
	if err == nil {
		return places, nil
	}
	places = indices[int32](its.Nodes)
	for i := its.Rows; i < its.Nodes; i++ {
		places[i] += int32(own.Rows - its.Rows)
	}
	return places, nil
}

// ReadPairValues reads one number for each pair of the network's nodes, from a pairs file or a
// matrix. A matrix without names follows the order of the nodes.
func (n *Network) ReadPairValues(path string) (*Pairs, error) {
	rows, err := readFile(path, table.Sheet{Usual: "matrix"}, n.readMatrixAsPairs)
	if err != nil {
		return nil, err
	}
	if rows != nil {
		return rows.arrange(n.Nodes, n.Graph.Space())
	}
	pairs, err := ReadPairsIn(n.Graph.Space(), path, n.Nodes, nil)
	if err == nil && len(pairs.Names) != 1 {
		return nil, fmt.Errorf("%s has the columns %s: keep one, beside the two ends", path, prose.QuoteAll(pairs.Names))
	}
	return pairs, err
}

// readMatrixAsPairs returns nil if the table is no matrix.
func (n *Network) readMatrixAsPairs(s *table.Source) (*pairRows, error) {
	t, err := table.New(s, 0)
	if err != nil {
		return nil, err
	}
	m, space := layOutMatrix(t), n.Graph.Space()
	if m.size != space.Nodes-space.Rows || len(t.Head) == 0 || namesEnds(t.Header) || namesEnds(t.Head[0].Cells) {
		return nil, nil
	}
	values, nodes, err := m.readNumbers(t, space.Kind)
	if err == nil && len(values) != cmp.Or(space.Rows, space.Nodes) {
		err = s.Errorf(0, "the matrix has %d rows, but the network has %v", len(values), space)
	}
	if err != nil {
		return nil, err
	}
	switch {
	case nodes.numbered > 0 || m.rowNames == 0 && space.Rows > 0:
		nodes = n.Nodes.clone()
		nodes.source = s
	case space.Rows > 0:
		rows, columns, err := m.modes(nodes)
		if err != nil {
			return nil, err
		}
		if nodes, err = joinModes(s, rows, columns); err != nil {
			return nil, err
		}
	}
	p := &pairRows{nodes: nodes, names: []string{"value"}, values: [][]float64{slices.Concat(values...)}}
	for i, row := range values {
		for j := range row {
			p.ends, p.lines = append(p.ends, network.Edge{From: int32(i), To: int32(space.Rows + j)}), append(p.lines, int32(m.body[0].Line+i))
		}
	}
	return p, nil
}
