package netfile

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
)

func sampleFile(name string) string { return filepath.Join("testdata", name) }

func TestLayoutsOfArchivesAndPrograms(t *testing.T) {
	const ids = "11 12 13 14 15: 11-12 12-13 13-14"
	for _, c := range []struct {
		file    string
		refusal string  // without options, if any
		options Options // that settle it
		want    string
		notices []string
	}{
		{"contacts-t-i-j.txt", "Columns=2,3", Options{Columns: []string{"2", "3"}}, "11 12 13 14: 11-12 11-13 12-13 13-14", []string{"2 duplicate"}},
		{"cytoscape.sif", "Columns=1,3", Options{Columns: []string{"1", "3"}}, "geneA geneB geneC geneD: geneA-geneB geneA-geneC geneB-geneC geneC-geneD", nil},
		{"count-line.txt", "Header=yes", Options{Header: new(true)}, "1 2 3 4 5: 1-2 1-3 2-3 2-5 3-4 4-5", nil},
		{"hash-header-biogrid.tsv", "Columns=4,5", Options{Columns: []string{"Symbol A", "Symbol B"}}, "GA GB GC GD: GA-GB GA-GC GB-GC GC-GD", nil},
		{"hash-header-biogrid.tsv", "Columns=2,3", Options{Columns: []string{"2", "3"}, Header: new(true)}, "11 12 13 14: 11-12 11-13 12-13 13-14", nil},
		{file: "pandas-stack.csv", want: "a b c d: a-b a-c b-c c-d", notices: []string{"header", weights}},
		{file: "pandas-stack-reset.csv", want: "0 1 2 3: 0-1 1-2 2-3", notices: []string{"header", "3 edges of weight 0"}},
		{file: "networkx-tuple-names.csv", want: "(0, 0) (0, 1) (1, 0) (1, 1): (0, 0)-(0, 1) (0, 0)-(1, 0) (0, 1)-(1, 1) (1, 0)-(1, 1)"},
		{file: "hash-header-netzschleuder.csv", want: "0 1 2 3: 0-1 0-2 1-2 2-3", notices: []string{`ignored "layer"`}},
		{file: "matrix-number-ids-corner.csv", want: ids},
		{file: "matrix-number-ids-no-header.csv", want: ids},
		{file: "matrix-number-ids-write-table.txt", want: ids},
		{file: "matrix-totals.csv", refusal: "totals"},
		{file: "konect-declared-nodes.txt", want: "1 2 3 4 5 6: 1-2 2-3 3-4"},
		{file: "snap-cut-short.txt", refusal: "declares 4 edges but has 3"},
		{file: "pajek-title-line.net", want: abc, notices: []string{"skipped"}},
		{file: "pajek-two-relations.net", want: "1 2 3 4: 1-2 2-3", notices: []string{"merged 2 relations"}},
		{file: "ids-rounded-by-spreadsheet.csv", want: "12345 23456 7.31E+17 9.06E+17: 12345-23456 12345-7.31E+17 12345-9.06E+17 23456-9.06E+17", notices: []string{"lost digits"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			if c.refusal != "" {
				_, err := ReadFile(sampleFile(c.file), Options{})
				testkit.ErrorWith(t, err, c.file, c.refusal)
			}
			if c.want != "" {
				net, err := ReadFile(sampleFile(c.file), c.options)
				expect(t, net, err, c.want, c.notices...)
			}
		})
	}
}

func TestLayoutsOfNodesAndPairs(t *testing.T) {
	net, err := ReadFile(sampleFile("edges-0123.csv"), Options{Nodes: sampleFile("hash-header-nodes.csv")})
	expect(t, net, err, "0 1 2 3: 0-1 1-2 2-3")
	expectLevels(t, net, "group", "x x y y")
	for _, pairs := range []string{"pairs-thousands.csv", "pairs-thousands-two-columns.csv"} {
		_, err = ReadFile(sampleFile("edges-abcd.csv"), Options{Pairs: sampleFile(pairs)})
		testkit.ErrorWith(t, err, pairs+":2", `"1,784.3"`)
	}
}

func TestTwoModesAreRecognised(t *testing.T) {
	var named, numbered string
	for k := range 12 {
		named += fmt.Sprintf(" / p%d,b%d", k%4, k%3)
		numbered += fmt.Sprintf(" / %d,%d", 1+k%6, 1+k/4)
	}
	text := func(text string) string { return writeFile(t, "f", lines(text)) }
	for _, c := range []struct {
		path          string
		rows, columns int
	}{
		{sampleFile("konect-bipartite.txt"), 3, 4},
		{sampleFile("incidence-counts.csv"), 6, 3},
		{sampleFile("incidence-binary.csv"), 5, 3},
		{sampleFile("pajek-two-mode-matrix.net"), 3, 2},
		{text("% bip unweighted / 1 1 / 2 1 / 3 2"), 3, 2},
		{text("*Vertices 40 25 / *Edges / 1 26"), 25, 15},
		{text(",x,y,z / a,0,1,0 / b,1,0,1 / c,0,1,0"), 3, 3},
		{text("site,x,y,z / 1,0,7,0 / 2,3,0,1 / 3,0,4,0 / 4,9,0,2 / 5,0,0,1"), 5, 3},
		{text("%%MatrixMarket matrix coordinate pattern general / 4 3 0"), 4, 3},
		{text("graph [ node [ id 1 bipartite 0 ] node [ id 2 bipartite 1 ] node [ id 3 bipartite 1 ] edge [ source 1 target 2 ] ]"), 1, 2},
		{text("plant name,bee name" + named), 4, 3},
		{text("plant,bee" + numbered), 6, 3},
	} {
		net, err := ReadFile(c.path, Options{})
		if err != nil { // the file could also hold one mode
			testkit.ErrorWith(t, err, "Graph=bipartite")
			net = testkit.Must(ReadFile(c.path, Options{Graph: network.Bipartite}))
		}
		if got, want := net.Graph.Space(), (network.Space{Kind: network.Bipartite, Nodes: c.rows + c.columns, Rows: c.rows}); got != want {
			t.Errorf("%s is read as %v, want %v", c.path, got, want)
		}
	}
	net, err := ReadFile(text("plant,bee"+named), Options{Columns: []string{"plant", "bee"}})
	if err != nil || net.Graph.N() != 7 {
		t.Errorf("with the ends named, read %v, %v", net, err)
	}
}

func TestValueOfZeroIsNoEdgeInEveryFormat(t *testing.T) {
	for _, text := range []string{
		"from,to,value / a,b,0",
		"a b {'value': 0}",
		`graph [ node [ id "a" ] node [ id "b" ] edge [ source "a" target "b" value 0 ] ]`,
		`<graphml><key id="k" for="edge" attr.name="value"/><graph><node id="a"/><node id="b"/><edge source="a" target="b"><data key="k">0</data></edge></graph></graphml>`,
		`<gexf><graph><attributes class="edge"><attribute id="k" title="value"/></attributes><nodes><node id="a"/><node id="b"/></nodes>
		<edges><edge source="a" target="b"><attvalues><attvalue for="k" value="0"/></attvalues></edge></edges></graph></gexf>`,
	} {
		net, err := Read(strings.NewReader(lines(text)), "f", Options{})
		expect(t, net, err, "a b: ", "1 edge of weight 0")
	}
}

func TestPajekKeepsEveryPartition(t *testing.T) {
	const text = "*Vertices 2 / *Edges / *Partition Core class / *Vertices 2 / 1 / 2 / *Partition Core partition / *Vertices 2 / 3 / 4" +
		" / *Vector age.vec of N1 (2) / *Vertices 2 / 5 / 6 / *Partition age.clu / *Vertices 2 / 7 / 8"
	net, err := Read(strings.NewReader(lines(text)), "f", Options{})
	testkit.NoError(t, err)
	for name, want := range map[string]string{"Core class": "1 2", "Core partition": "3 4", "age": "5 6", "age+": "7 8"} {
		expectLevels(t, net, name, want)
	}
}

// The first rows of a long sorted list share more values with small weights than with each other.
func TestEndsAreJudgedOnTheWholeFile(t *testing.T) {
	const n = 50_000
	random := rand.New(rand.NewPCG(1, 2))
	var weighted, layered strings.Builder
	for i := range 2 * n {
		from, to := i/2, n/2+random.IntN(n)
		fmt.Fprintln(&weighted, from, to, 1+random.IntN(30))
		fmt.Fprintln(&layered, 1+i/n, from, to)
	}
	net, err := Read(strings.NewReader(weighted.String()), "f", Options{})
	if err != nil || net.Graph.EdgeCount() < 2*n-20 {
		t.Errorf("read %v, %v", net, err)
	}
	_, err = Read(strings.NewReader(layered.String()), "f", Options{})
	testkit.ErrorWith(t, err, "Columns=2,3")
}
