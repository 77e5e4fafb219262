package netfile

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/table"
	"simstudy/network"
)

// sizeComment opens the files of [Write].
const sizeComment = "# nodes 1 to %d, edges %d\n"

// Write writes g as a CSV edge list, in order, with nodes numbered from 1. A
// comment above the header gives the size, so that the file reads back whole,
// isolated nodes included.
func Write(w io.Writer, g *network.Graph) error {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, sizeComment+"from,to\n", g.N(), g.EdgeCount())
	adjacency := g.Adjacency()
	var later []int32
	for i := range g.N() {
		later = slices.DeleteFunc(append(later[:0], adjacency.Of(i)...), func(j int32) bool { return int(j) < i })
		slices.Sort(later)
		for _, j := range later {
			row := append(strconv.AppendInt(out.AvailableBuffer(), int64(i)+1, 10), ',')
			row = append(strconv.AppendInt(row, int64(j)+1, 10), '\n')
			if _, err := out.Write(row); err != nil {
				return err
			}
		}
	}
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

// WritePairs writes covariates for [ReadPairs]. The function row fills dst with
// covariate c of node i and each node before it.
func WritePairs(w io.Writer, nodes *Nodes, names []string, row func(c, i int, dst []float64)) error {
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
		for c := range names {
			row(c, i, values[c][:i])
		}
		for j := range i {
			line := append(append(out.AvailableBuffer(), cells[j]...), cells[i]...)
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
