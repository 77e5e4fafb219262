package store

import (
	"cmp"
	"io"
	"reflect"
	"slices"

	"github.com/apache/arrow-go/v18/parquet/file"

	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
)

// graphsKey marks the files of a [GraphWriter], and says what graphs they hold.
const graphsKey = "simstudy.graphs"

// A GraphWriter writes many graphs of one model as a table of edges and, if asked, a table of nodes.
// Nodes are numbered from 1. The first column, graph, has the number of the replicate.
type GraphWriter struct {
	form         model.Form
	edges, nodes *graphTable
}

type graphTable struct {
	frame
	encoder
}

// NewGraphWriter returns a writer in the format parquet, arrow or csv. nodes may be nil.
func NewGraphWriter(format string, edges, nodes io.Writer, m model.Model) (w *GraphWriter, err error) {
	w = &GraphWriter{form: m.Form()}
	h := heading{keys: []string{graphsKey}, values: []string{model.SpaceOf(m).String()}}
	open := func(out io.Writer, whole, reals []string) (t *graphTable, err error) {
		t = new(graphTable)
		for _, name := range whole {
			t.columns = append(t.columns, column{name: name, kind: reflect.Int64})
		}
		for _, name := range reals {
			t.columns = append(t.columns, column{name: name, kind: reflect.Float64})
		}
		t.encoder, err = encoders[format](out, &t.frame, h)
		return t, err
	}
	if w.edges, err = open(edges, []string{"graph", "from", "to"}, nil); err != nil || nodes == nil {
		return w, err
	}
	w.nodes, err = open(nodes, []string{"graph", "id", "block"}[:2+min(1, w.form.Blocks)], w.realNames())
	return w, err
}

func (w *GraphWriter) realNames() []string {
	names := slices.Clone(w.form.Traits)
	for k := 0; k < len(w.form.Traits) && w.form.Kind == network.Directed; k++ {
		names = append(names, "receiver_"+names[k])
	}
	form := w.form
	for form.Derived != nil {
		form = form.Derived.Base.Form()
	}
	if form.Exchangeable() {
		names = append(names, "u")
	}
	return names
}

// Add writes one graph.
func (w *GraphWriter) Add(replicate int, d *sampler.Draw) error {
	for link := range d.Graph.SortedLinks() {
		if err := w.edges.addRow([]int64{int64(replicate), int64(link.From) + 1, int64(link.To) + 1}, nil); err != nil {
			return err
		}
	}
	n, width := d.Graph.Space().Nodes, len(w.form.Traits)
	var reals []float64
	for i := 0; i < n && w.nodes != nil; i++ {
		whole := []int64{int64(replicate), int64(i) + 1}
		if w.form.Blocks > 0 {
			whole = append(whole, int64(d.Labels[i])+1)
		}
		reals = reals[:0]
		for vertex := i; vertex < d.Graph.N(); vertex += n {
			reals = append(reals, d.Traits[vertex*width:][:width]...)
		}
		if d.Latent != nil {
			reals = append(reals, d.Latent[i])
		}
		if err := w.nodes.addRow(whole, reals); err != nil {
			return err
		}
	}
	return nil
}

func (t *graphTable) addRow(whole []int64, reals []float64) error {
	for c, value := range whole {
		t.columns[c].ints = append(t.columns[c].ints, value)
	}
	for c, value := range reals {
		t.columns[len(whole)+c].floats = append(t.columns[len(whole)+c].floats, value)
	}
	t.length++
	if t.length < frameRows {
		return nil
	}
	return t.flush()
}

func (t *graphTable) flush() error {
	defer t.reset()
	return t.encode(&t.frame)
}

// Close ends the tables.
func (w *GraphWriter) Close() (err error) {
	for _, t := range []*graphTable{w.edges, w.nodes} {
		if t != nil {
			err = cmp.Or(err, t.flush(), t.Close())
		}
	}
	return err
}

// HoldsGraphs reports whether a [GraphWriter] wrote a Parquet file.
func HoldsGraphs(path string) (holds bool) {
	_ = guard(path, func() error {
		reader, err := file.OpenParquetFile(path, false)
		if err != nil {
			return err
		}
		holds = reader.MetaData().KeyValueMetadata().FindValue(graphsKey) != nil
		return reader.Close()
	})
	return holds
}
