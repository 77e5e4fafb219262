package netfile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/table"
	"simstudy/network"
)

// sizeComment opens the files of [Write].
func sizeComment(g *network.Graph) string {
	space := g.Space()
	kind := map[network.Kind]string{network.Directed: ", directed", network.Bipartite: fmt.Sprintf(", rows 1 to %d", space.Rows)}[space.Kind]
	return fmt.Sprintf("# nodes 1 to %d, edges %d%s\n", space.Nodes, g.EdgeCount(), kind)
}

// Write writes g as a CSV edge list, in order, with nodes numbered from 1. A
// comment above the header gives the size, so that the file reads back whole,
// isolated nodes included.
func Write(w io.Writer, g *network.Graph) error {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprint(out, sizeComment(g), "from,to\n")
	for link := range g.SortedLinks() {
		row := append(strconv.AppendInt(out.AvailableBuffer(), int64(link.From)+1, 10), ',')
		row = append(strconv.AppendInt(row, int64(link.To)+1, 10), '\n')
		if _, err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteNodes writes the nodes with some of their attributes, for [ReadNodes].
func WriteNodes(w io.Writer, net *Network, attributes []string) error {
	space := net.Graph.Space()
	if space.Kind == network.Bipartite {
		var name string
		net, name = net.WithAttribute(modeColumn, slices.Concat(slices.Repeat([]string{rowMode}, space.Rows), slices.Repeat([]string{columnMode}, space.Nodes-space.Rows)))
		attributes = append(slices.Clip(attributes), name)
	}
	nodes := net.Nodes
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "id")
	var columns []*Attribute
	for _, name := range slices.Compact(slices.Sorted(slices.Values(attributes))) {
		a, err := nodes.Attribute(name)
		if err != nil {
			return err
		}
		columns = append(columns, a)
		fmt.Fprint(out, ",", cell(a.Name))
	}
	for i := range nodes.Len() {
		fmt.Fprint(out, "\n", cell(nodes.Name(i)))
		for _, a := range columns {
			value, _ := a.at(i)
			fmt.Fprint(out, ",", cell(value))
		}
	}
	fmt.Fprintln(out)
	return out.Flush()
}

// WriteLabels writes each node's block, numbered from 1, for [ReadLabels].
func WriteLabels(w io.Writer, nodes *Nodes, labels []int32) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "id,block")
	for i, label := range labels {
		fmt.Fprintf(out, "%s,%d\n", cell(nodes.Name(i)), label+1)
	}
	return out.Flush()
}

// WritePairs writes covariates for [ReadPairsIn]. The function row fills dst with
// covariate c of vertex i and the first vertices.
func WritePairs(w io.Writer, nodes *Nodes, space network.Space, names []string, row func(c, i int, dst []float64)) error {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprint(out, "from,to")
	values := make([][]float64, len(names))
	for c, name := range names {
		fmt.Fprint(out, ",", cell(name))
		values[c] = make([]float64, nodes.Len())
	}
	fmt.Fprintln(out)
	cells := make([]string, nodes.Len())
	for i := range cells {
		cells[i] = cell(nodes.Name(i)) + ","
	}
	for i := space.Split(); i < space.Vertices(); i++ {
		width := cmp.Or(space.Split(), i)
		for c := range names {
			row(c, i, values[c][:width])
		}
		for j := range width {
			if !space.Allows(i, j) {
				continue
			}
			line := append(append(out.AvailableBuffer(), cells[j]...), cells[space.Node(i)]...)
			for c := range names {
				line = append(strconv.AppendFloat(line, values[c][j], 'g', -1, 64), ',')
			}
			line[len(line)-1] = '\n'
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// cell returns text as a CSV cell that is neither a formula nor a comment.
func cell(text string) string {
	text = table.Safe(text)
	if strings.ContainsAny(text, ",;|\"\t\r\n#%`{") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
