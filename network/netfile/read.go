package netfile

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// Network is a graph as read from its files.
type Network struct {
	Name    string // of its file
	Group   string // its value of [Options.By]
	Format  string // in words, such as "edge list"
	Graph   *network.Graph
	Nodes   *Nodes
	Pairs   *Pairs   // nil without a pairs file
	Notices []string // what was assumed, merged or left out

	// MayLackIsolated is true if nothing fixes the number of nodes, so that only
	// those with edges are known.
	MayLackIsolated bool

	options Options // that it was read with
}

// Spell writes an option for a notice about the network; see [Options.Spell].
func (n *Network) Spell(setting option.Option) string { return n.options.spell(setting) }

// String says in a line what was read.
func (n *Network) String() string {
	edges := n.Graph.EdgeCount()
	space := n.Graph.Space()
	size, noun := fmt.Sprintf("n = %d", space.Nodes), "edge"
	switch space.Kind {
	case network.Directed:
		noun = "arc"
	case network.Bipartite:
		size = space.String()
	}
	return fmt.Sprintf("%s (%s): %s, %d %s", n.Name, n.Format, size, edges, english.PluralWord(edges, noun, ""))
}

// Options name the files that go with a network, and settle what its own file
// leaves open. The zero value reads it alone, and tells everything from the content.
type Options struct {
	Nodes string // a file of all nodes, in order, with their attributes
	Pairs string // a file of covariates for all pairs
	N     int    // the number of nodes, isolated ones included, or 0 if it is not known

	// Graph keeps the directions of arcs, or takes the two ends as nodes of two kinds. A
	// file that declares two modes is bipartite without it.
	Graph network.Kind
	// By names a column of the edges or of the nodes, for [ReadSeveral].
	By string

	Sheet, NodesSheet, PairsSheet string // of each file that is a workbook of several sheets

	Format    string   // one of [Formats]
	Separator byte     // between the fields of a table; a space stands for any run of blanks
	Header    *bool    // whether an edge list has a header
	Columns   []string // of an edge list, by name or number: two ends, and optionally a weight

	// Spell writes an option in a notice; nil gives the names in Go. For errors, see [option.Spelled].
	Spell func(option.Option) string
}

func (o Options) spell(setting option.Option) string {
	if o.Spell == nil {
		return setting.String()
	}
	return o.Spell(setting)
}

// Formats returns the values of [Options.Format]. Parquet files and workbooks hold edges or a matrix.
func Formats() []string {
	return []string{"edges", "matrix", "matrix-market", "graphml", "gexf", "gml", "pajek"}
}

func (o Options) sheet() table.Sheet {
	return table.Sheet{Name: o.Sheet, Usual: "edges", Option: "Sheet"}
}

// ReadFile reads the network in a file, as [Read] does.
func ReadFile(path string, options Options) (*Network, error) {
	return readFile(path, options.sheet(), func(s *table.Source) (*Network, error) { return read(s, options) })
}

// Read reads a network, which may be compressed with gzip, as a simple
// graph. Messages call it name. Nodes come in the order of the nodes file, or else
// as the format declares them; those of an edge list are sorted by name.
func Read(r io.Reader, name string, options Options) (*Network, error) {
	s, err := table.NewSource(r, name, options.sheet())
	if err != nil {
		return nil, err
	}
	return read(s, options)
}

// readFile passes the content of a file to read.
func readFile[T any](path string, sheet table.Sheet, read func(*table.Source) (T, error)) (T, error) {
	var none T
	f, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer f.Close() //nolint:errcheck // only read
	s, err := table.NewSource(f, path, sheet)
	if err != nil {
		return none, err
	}
	return read(s)
}

func read(s *table.Source, options Options) (*Network, error) {
	d, err := parse(s, options)
	if err != nil {
		return nil, err
	}
	return d.finishAlone()
}

func parse(s *table.Source, options Options) (*draft, error) {
	d := &draft{Source: s, options: options, nodes: &Nodes{source: s}}
	if err := d.parse(); err != nil {
		return nil, err
	}
	if options.Graph == network.Directed && d.symmetric && !d.directed {
		return nil, s.At(0, option.Errorf("the file says that its edges have no direction: leave out %s", asDirected))
	}
	return d, nil
}

// signatures tell formats from the start of a file.
var signatures = []struct {
	format string
	start  *regexp.Regexp
}{
	{"matrix-market", regexp.MustCompile(`(?i)^\s*%%?MatrixMarket\b`)},
	{"pajek", regexp.MustCompile(`(?i)^(\s*%[^\r\n]*)*(\s*[^\s<][^\r\n]*[\r\n]){0,5}\s*\*(vertices\s|network\b)`)},
	{"gml", regexp.MustCompile(`^(\s*(#[^\r\n]*|\w+\s+("[^"]*"|[\d.]+)))*\s*graph\s*\[`)},
	{"gexf", regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<(\w+:)?gexf\b`)},
	{"HTML", regexp.MustCompile(`(?i)^\s*<(!doctype html|html\b)`)},
	{"graphml", regexp.MustCompile(`^\s*<(\?xml|!|(\w+:)?graphml\b)`)},
	{"JSON", regexp.MustCompile(`^\s*(\[\s*)?(\{\s*"|\[\s*["\d])`)},
	{"DOT", regexp.MustCompile(`^\s*(strict\s+)?(di)?graph\b[^\r\n,]*\s*\{\s`)},
	{"LGL", regexp.MustCompile(`^(# \S+\r?\n([^#\s]+( \S+)?\r?\n)+){4}`)},
	{"UCINET DL", regexp.MustCompile(`(?i)^\s*dl[\s,]+n\s*=`)},
}

func guessFormat(s *table.Source) string {
	for _, signature := range signatures {
		if signature.start.MatchString(s.Start) {
			return signature.format
		}
	}
	return ""
}

func (d *draft) parse() error {
	options := d.options
	format := options.Format
	if format == "" {
		format = guessFormat(d.Source)
	}
	if format == "" || format == "edges" || format == "matrix" {
		return d.parseTable()
	}
	parse, ok := map[string]func() error{
		"matrix-market": d.parseMatrixMarket, "graphml": d.parseGraphML, "gexf": d.parseGEXF, "gml": d.parseGML, "pajek": d.parsePajek,
	}[format]
	switch {
	case !ok && options.Format != "":
		return fmt.Errorf("unknown format %q: choose from %s", format, strings.Join(Formats(), ", "))
	case !ok:
		return d.Errorf(0, "this is %s, which cannot be read: export the network as an edge list or GraphML", format)
	case d.IsParquet():
		return d.Errorf(0, "this is Parquet, not %s", format)
	case options.Columns != nil || options.Header != nil || options.Separator != 0:
		return d.At(0, option.Errorf("this is %s, to which %s, %s and %s do not apply", format, option.Named("Columns"), option.Named("Header"), option.Named("Separator")))
	}
	return parse()
}

func (d *draft) parseTable() error {
	options := d.options
	t, err := table.New(d.Source, options.Separator)
	if err != nil {
		return err
	}
	isMatrix := options.Format == "matrix"
	size := sizeIn(d.Start, t.Comments)
	if options.Format == "" && options.Columns == nil && options.Header == nil && !size.numbered && !namesColumn(t, options.By) {
		if isMatrix, err = holdsMatrix(t); err != nil {
			return err
		}
	}
	if isMatrix {
		return d.parseAdjacency(t, options.Format == "matrix")
	}
	return d.parseEdgeList(t, size)
}
