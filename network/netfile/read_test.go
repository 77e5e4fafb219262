package netfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testkit"

	"golang.org/x/text/encoding/unicode"
)

// lines turns the " / " of a test's text into line ends.
func lines(text string) string { return strings.ReplaceAll(text, " / ", "\n") + "\n" }

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// spell lists a network's nodes in order, and then its edges.
func spell(net *Network) string {
	var names, edges []string
	for i := range net.Nodes.Len() {
		names = append(names, net.Nodes.Name(i))
	}
	for _, e := range net.Graph.Edges() {
		edges = append(edges, names[min(e.From, e.To)]+"-"+names[max(e.From, e.To)])
	}
	slices.Sort(edges)
	return strings.Join(names, " ") + ": " + strings.Join(edges, " ")
}

// expect checks a network, and that it has a notice holding each phrase, and no other.
func expect(t *testing.T, net *Network, err error, want string, notices ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	got := spell(net)
	if got != want {
		t.Errorf("read %q, want %q", got, want)
	}
	if !slices.EqualFunc(net.Notices, notices, strings.Contains) {
		t.Errorf("notices are %q, want %q", net.Notices, notices)
	}
}

const (
	abc     = "a b c: a-b b-c"
	path123 = "1 2 3: 1-2 2-3"
	weights = "dropped the weights"
)

const graphMLBody = `<key id="k" for="node" attr.name="colour"><default>red</default></key><graph edgedefault="undirected">
<edge source="b" target="c"/><node id="a"/><node id="b"><data key="k">blue</data></node><node id="c"/><edge source="a" target="b"/></graph>`

const gexf = `<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3"><meta><creator>Gephi</creator></meta>
<graph defaultedgetype="undirected">
<attributes class="node"><attribute id="0" title="colour" type="string"><default>red</default></attribute></attributes>
<attributes class="edge"><attribute id="0" title="note" type="string"/></attributes>
<nodes><node id="7" label="a"><viz:size value="10"/></node>
<node id="5" label="b"><attvalues><attvalue for="0" value="blue"/></attvalues></node><node id="6" label="c"/></nodes>
<edges><edge id="0" source="7" target="5" weight="2.0"/><edge source="7" target="6" weight="0.0"/>
<edge source="5" target="6"><attvalues><attvalue for="0" value="0"/></attvalues></edge></edges></graph></gexf>`

var readable = []struct {
	name, text, want string
	notices          []string
}{
	{"from one", "1 2 / 2 3", path123, nil},
	{"from zero", "0 1 / 1 2", "0 1 2: 0-1 1-2", nil},
	{"hash in names", "# note / a#1 b / a#2 b", "a#1 a#2 b: a#1-b a#2-b", nil},
	{"hashtags", "#go,#c / #c,#zig", "#c #go #zig: #c-#go #c-#zig", nil},
	{"commented edge", "1 2 / #3 4 / 2 3 # why", path123, []string{"f:2: skipped 1 line starting with #"}},
	{"Excel", "\ufeffSource,Target,Weight\r\na,b,2\r\nb,c,1\r", abc, []string{weights}},
	{"old Mac", "from,to\ra,b\rb,c", abc, nil},
	{"weight 0", "from,to,weight / a,b,1 / b,c,1 / a,c,0", abc, []string{"1 edge of weight 0"}},
	{"odd weights", `from,to,weight / a,b,"1,234.5" / b,c,-1 / b,a,NA`, abc, []string{weights, "negative", "missing", "1 duplicate"}},
	{"semicolons", "Source;Target;Weight / a;b;2,5 / b;c;1 / a;c;0,0", abc, []string{weights, "weight 0"}},
	{"semicolons, no header", "a;b;2,5 / b;c;1,5", abc, []string{weights}},
	{"tabs", "Source\tTarget\tWeight / a\tb\t2 / b\tc\t1", abc, []string{weights}},
	{"spaces and decimal commas", "1 2 0,5 / 2 3 1,5", path123, []string{weights}},
	{"spaces and tabs", "1 2\t1 99 / 2 3\t1 98", path123, []string{`ignored "column4"`}},
	{"title", "My little network /  / Source,Target / a,b /  / b,c / ,", abc, []string{"f:1: skipped 1 line"}},
	{"titles", "Report,, / Made by,me, / ,, / from,to,note / a,b,x / b,c,y", abc, []string{"skipped 1 line", "skipped 1 line", `ignored "note"`}},
	{"spaced title", "The ties among my friends / a b / b c", abc, []string{"skipped 1 line"}},
	{"short spaced title", "My little network / 1 2 / 2 3", path123, []string{"skipped 1 line"}},
	{"sep line", "sep=; / a;b / b;c", abc, nil},
	{"R write.csv", `"","from","to" / "1","a","b" / "2","b","c"`, abc, nil},
	{"R write.csv of a matrix", `"","V1","V2" / "1",1,2 / "2",2,3`, path123, []string{"as a header"}},
	{"R write.table", `"V1" "V2" / "1" "a" "b" / "2" "b" "c"`, abc, []string{"row name", "as a header"}},
	{"pandas index", ",0,1 / 0,a,b / 1,b,c", abc, []string{"as a header"}},
	{"pandas default names", "0,1 / a,b / b,c", abc, []string{"as a header"}},
	{"columns reversed", "weight,to,from / 1,b,a / 1,c,b", abc, nil},
	{"Gephi", "Source,Target,Type,Id,Label,Weight / a,b,Undirected,0,,1.0 / b,c,Undirected,1,,1.0", abc, []string{`ignored "Type", "Id" and "Label"`}},
	{"edge numbers", "id,doctor,colleague / 1,a,b / 2,b,c / 3,a,b", abc, []string{"as a header", `ignored "id"`, "1 duplicate"}},
	{"any header over numbers", "doctor,colleague / 1,2 / 2,3", path123, []string{"as a header"}},
	{"twin header", "gene1,gene2 / a,b / b,c", abc, []string{"as a header"}},
	{"twin names", "n1,n2 / n3,n4 / n2,n3", "n1 n2 n3 n4: n1-n2 n2-n3 n3-n4", nil},
	{"counts that make a loop", "4 4 / 1 2 / 2 3 / 3 4 / 1 4", "1 2 3 4: 1-2 1-4 2-3 3-4", []string{"1 loop"}},
	{"quoted names", `"Lee, A",b / b,"say ""c"""`, `Lee, A b say "c": Lee, A-b b-say "c"`, nil},
	{"names with spaces", "Ann Lee,Bob Ray / Bob Ray,Cy", "Ann Lee Bob Ray Cy: Ann Lee-Bob Ray Bob Ray-Cy", nil},
	{"commas in names", "Lee, A;Ray, B / Ray, B;Poe, C", "Lee, A Poe, C Ray, B: Lee, A-Ray, B Poe, C-Ray, B", nil},
	{"Latin-1", "Zo\xe9,b / Zo\xe8,b", "Zo\xe8 Zo\xe9 b: Zo\xe8-b Zo\xe9-b", nil},
	{"decomposed accents", "Zoé,b / Zoe\u0301,c", "Zoé b c: Zoé-b Zoé-c", nil},
	{"whole numbers as floats", "1.0,2 / 2.000000e+00,3E+00", path123, nil},
	{"R's 1e+05", "1e+05 7 / 100000 8", "7 8 100000: 7-100000 8-100000", nil},
	{"decimals are names", "1.1 1.10 / 1.10 1.2 / 1.2 1.1", "1.1 1.10 1.2: 1.1-1.10 1.1-1.2 1.10-1.2", nil},
	{"leading zeros", "007 7 / 7 a", "7 007 a: 7-007 7-a", []string{`"7" and "007" as different`}},
	{"letter case", "Ann b / ANN. b", "ANN. Ann b: ANN.-b Ann-b", []string{"as different nodes"}},
	{"long names", "a-rather-long-name-2 a-rather-long-name-1 / a-rather-long-name-1 b", "a-rather-long-name-1 a-rather-long-name-2 b: a-rather-long-name-1-a-rather-long-name-2 a-rather-long-name-1-b", nil},
	{"huge numbers", "9007199254740993 9007199254740992 / 5 9007199254740992", "5 9007199254740992 9007199254740993: 5-9007199254740992 9007199254740992-9007199254740993", nil},
	{"gaps in numbers", "1 2 / 2 4", "1 2 4: 1-2 2-4", nil},
	{"networkx dictionaries", "a b {'weight': 2, 'k': 'x y'} / b c {} / a c {'weight': np.float64(0.0)}", abc, []string{weights, "weight 0"}},
	{"networkx grid", "(0, 0) (0, 1) {} / (0, 1) (1, 1) {}", "(0, 0) (0, 1) (1, 1): (0, 0)-(0, 1) (0, 1)-(1, 1)", nil},
	{"both directions", "a b / b a / b c / c c", abc, []string{"1 duplicate edge (1 in the opposite", "1 loop"}},
	{"three weighted edges", "1 2 1 / 2 3 1 / 1 3 1", "1 2 3: 1-2 1-3 2-3", nil},
	{"two lone edges", "a b / c d", "a b c d: a-b c-d", nil},
	{"two lone numbered edges", "0,1 / 2,3", "0 1 2 3: 0-1 2-3", nil},
	{"weighted star", "hub x 3 / hub y 5 / hub z 2", "hub x y z: hub-x hub-y hub-z", []string{weights}},
	{"0 among amounts", "a b 0.5 / b c 1 / a c 0 / c a 0", abc, []string{weights, "weight 0"}},
	{"0 among all pairs", "a b 1 / b c 1 / a c 0", abc, []string{"weight 0"}},
	{"edges numbered from 0", "edge,from,to / 0,a,b / 1,b,c / 2,b,c", abc, []string{`ignored "edge"`, "duplicate"}},
	{"melted matrix", "id,variable,value / 1,2,1 / 2,3,1 / 3,1,0", path123, []string{"as a header", "weight 0"}},
	{"source of the data", "source,from,to / x,a,b / y,b,c", abc, []string{`ignored "source"`}},
	{"times and people", "start,end,person1,person2 / 1,2,a,b / 2,3,b,c", abc, []string{`ignored "start" and "end"`}},
	{"title above a comment", "Ties / # source, target, layer / 1,2,0 / 2,3,1", path123, []string{"skipped 1 line", `ignored "layer"`}},
	{"one name among numbers", "hub 2 / 2 3", "2 3 hub: 2-3 2-hub", []string{"but for 1"}},
	{"t i j", "# t i j / 20 1 2 / 40 2 3", path123, []string{"as a header", `ignored "t"`}},
	{"STRING", "#node1\tnode2\tscore / a\tb\t0 / b\tc\t0.9", abc, []string{"as a header", `ignored "score"`}},
	{"sentence in a comment", "# my weighted network / a b 0.5 / b c 2", abc, []string{weights}},
	{"tuples in tuples", "((0, 1), 2),b / b,c", "((0, 1), 2) b c: ((0, 1), 2)-b b-c", nil},
	{"SNAP", "# Nodes: 4 Edges: 2 / 1 2 / 2 1 / 2 9", "1 2 9 isolated 1: 1-2 2-9", []string{"duplicate"}},
	{"KONECT with weights of 0", "% sym signed / a b -1 / b c 1 / c a 0 / a c 0", abc, []string{weights, "weight 0", "negative"}},
	{"KONECT with times", "% sym unweighted / % 2 3 3 / 1 2 1 1 / 2 3 1 1", path123, []string{"ignored"}},
	{"shortened ids", "1.23457E+11 b / b c", "1.23457E+11 b c: 1.23457E+11-b b-c", []string{"lost digits"}},

	{"matrix", "0 1 0 / 1 0 1 / 0 1 0", path123, nil},
	{"matrix of floats", "0.0e+00 1.0e+00 0.0e+00 / 1.0e+00 0.0e+00 1.0e+00 / 0.0e+00 1.0e+00 0.0e+00", path123, nil},
	{"matrix with names", ",a,b,c / a,0,1,0 / b,1,0,1 / c,0,1,0", abc, nil},
	{"matrix with a corner", "name;a;b;c / a;-;2,5;0 / b;2,5;-;1 / c;0;1;-", abc, []string{weights}},
	{"matrix without a corner", `"a" "b" "c" / "a" 0 1 0 / "b" 1 0 1 / "c" 0 1 0`, abc, nil},
	{"matrix with a header", "a,b,c / 0,1,0 / 1,0,1 / 0,1,0", abc, nil},
	{"matrix with row names", "a,0,1,0 / b,1,0,1 / c,0,1,0", abc, nil},
	{"matrix from pandas", ",0,1,2 / 0,0,1,0 / 1,1,0,1 / 2,0,1,0", "0 1 2: 0-1 1-2", nil},
	{"matrix from pandas, no index", "0,1,2 / 0,1,0 / 1,0,1 / 0,1,0", path123, nil},
	{"matrix from R", `"","V1","V2","V3" / "1",0,1,0 / "2",1,0,1 / "3",0,1,0`, path123, nil},
	{"logical matrix", "FALSE,TRUE,FALSE / TRUE,FALSE,TRUE / FALSE,TRUE,FALSE", path123, nil},
	{"triangle with blanks", ",a,b,c / a,,1, / b,,,1 / c,,,", abc, []string{"4 empty cells", "not symmetric"}},
	{"matrix of ids with blanks", ",11,12,13 / 11,,1, / 12,1,,1 / 13,,1,", "11 12 13: 11-12 12-13", []string{"2 empty cells"}},
	{"matrix with ids above", "11,12,13 / 0,1,0 / 1,0,1 / 0,1,0", "11 12 13: 11-12 12-13", nil},
	{"matrix respelt by R", `"","X7","a.b","c" / "7",0,1,0 / "a b",1,0,1 / "c",0,1,0`, "7 a b c: 7-a b a b-c", nil},
	{"directed matrix", "0 1 0 / 0 1 1 / 0 1 0", path123, []string{"not symmetric in 1 pair", "1 loop"}},

	{"Pajek", `*Vertices 4 / *Edges :1 "x" / 1 2 / *Edges :2 "y" / 2 3`, "1 2 3 4: 1-2 2-3", []string{"merged 2 relations"}},
	{"Pajek lists", `% note / *Network n / *vertices 3 / 1 "a" 0.1 0.2 / 2 b / 3 "c" / *Arcslist / 2 1 3 / 1 2`, abc, []string{"1 pair had both"}},
	{"Pajek matrix", "*Vertices 3 / *Matrix / 0 1 0 / 1 0 1 / 0 1 0", path123, nil},
	{"GML", "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ] edge [ source 2 target 1 ] / edge [ source 2 target 3 ] edge [ source 3 target 3 ] ]", path123, []string{"1 duplicate", "1 loop"}},
	{"GML with labels", `Creator "me" / graph / [ directed 1 # note / edge [ source 7 target 5 ] node [ id 5 label "a" graphics [ x 1 ] ] node [ id 7 label "b&amp;]" ] ]`, "a b&]: a-b&]", []string{"direction"}},
	{"GML with an ampersand", `graph [ node [ id 1 label "A&notB" ] node [ id 2 label "&#233;" ] ]`, "A&notB é: ", nil},
	{"GEXF", gexf, abc, []string{weights, "weight 0"}},
	{"GEXF over time", strings.Replace(gexf, `defaultedgetype="undirected"`, `mode="dynamic" defaultedgetype="directed"`, 1), abc, []string{"all times", weights, "weight 0", "direction"}},
	{"GraphML", `<graphml>` + graphMLBody + `</graphml>`, abc, nil},
	{"GraphML with a namespace", `<?xml version="1.0" encoding="ISO-8859-1"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + graphMLBody + `</graphml>`, abc, nil},
	{"GraphML with a prefix", `<g:graphml xmlns:g="http://graphml.graphdrawing.org/xmlns">` + strings.NewReplacer("</", "</g:", "<", "<g:").Replace(graphMLBody) + `</g:graphml>`, abc, nil},
	{"Matrix Market", "%MatrixMarket matrix coordinate pattern symmetric / 4 4 2 / 2 1 / 3 2", "1 2 3 4: 1-2 2-3", nil},
	{"Matrix Market, general", "%%MatrixMarket matrix coordinate real general / % note / 3 3 4 / 2 1 .5 / 1 2 .5 / 3 2 1 / 2 3 1", path123, []string{weights}},
	{"Matrix Market, dense", "%%MatrixMarket matrix array integer symmetric / 3 3 / 0 / 1 / 0 / 0 / 1 / 0", path123, nil},
}

func TestReadable(t *testing.T) {
	for _, c := range readable {
		t.Run(c.name, func(t *testing.T) {
			net, err := Read(strings.NewReader(lines(c.text)), "f", Options{})
			expect(t, net, err, c.want, c.notices...)
			if strings.HasPrefix(c.name, "GraphML") || strings.HasPrefix(c.name, "GEXF") {
				expectLevels(t, net, "colour", "red blue red")
			}
		})
	}
}

func expectLevels(t *testing.T, net *Network, name, want string) {
	t.Helper()
	attribute, err := net.Nodes.Attribute(name)
	if err != nil {
		t.Fatal(err)
	}
	labels, levels, err := attribute.Levels()
	var got []string
	for _, label := range labels {
		got = append(got, levels[label])
	}
	if err != nil || strings.Join(got, " ") != want {
		t.Errorf("%s is %q (%v), want %q", name, got, err, want)
	}
}

var refused = []struct{ name, text, place, cause string }{
	{"empty", "", "f:", "empty"},
	{"header only", "from,to", "f:", "no edges"},
	{"one column", "a / b", "f:1", "two nodes"},
	{"one end", "from,to / a,b / c,", "f:3", "two nodes"},
	{"first end missing", ",2,7 / 2,3,1 / 3,4,1", "f:1", "two nodes"},
	{"misspelt row", ",a,b,c / a,0,1,0 / d,1,0,1 / c,0,1,0", "f:", `"d" and "b"`},
	{"missing end", "1,2 / 2,NA / 2,3", "f:2", "missing"},
	{"spreadsheet error", "1,2 / #REF!,3 / 2,3", "f:2", "missing"},
	{"weight as an end", "to,weight / a,1 / b,2", "f:", "one column"},
	{"matrix with names last", "c,b,a, / 0,1,0,a / 1,0,1,b / 0,1,0,c", "f:", "Format=matrix"},
	{"totals", "from,to,weight / a,b,1 / Total,,1", "f:3", "two nodes"},
	{"repeated header", "from,to / a,b / from,to / b,c", "f:3", "repeated header"},
	{"bad weight", "from,to,weight / a,b,heavy", "f:2", `"heavy"`},
	{"unquoted comma", "from,to / a,b / Lee, A,b", "f:3", "3 fields"},
	{"unquoted space", "a b / Ann Lee b / b c", "f:", "fields"},
	{"neighbour lists", "0 1 2 3 / 1 2 / 2 3 / 3", "f:", "one edge a row"},
	{"open quote", `a,b / "b,c / c,d`, "f:2", "quote"},
	{"comma or space", "a b 0,5 / b c 1,5", "f:", "Separator=comma"},
	{"comma or semicolon", "a,b,x;y / b,c,y;z", "f:", "Separator=comma"},
	{"matrix or edges", "0 1 5 / 2 0 3 / 1 2 0", "f:", "Format=edges"},
	{"short matrix", "0 1 0 1 / 1 0 1 0 / 0 1 0 0", "f:3", "truncated"},
	{"short matrix with names", ",a,b,c,d / a,0,1,0,1 / b,1,0,1,0 / c,0,1,0,0", "f:4", "4 columns but 3 rows"},
	{"two modes with totals", ",x,y,z / a,1,0,1 / b,1,1,0 / c,0,1,0 / d,1,0,0 / Total,3,2,1", "f:6", "totals"},
	{"two modes with a word", ",x,y,z / a,1,0,1 / b,one,1,0 / c,0,1,0 / d,1,0,0", "f:3", "column 2"},
	{"tall matrix", "0 1 0 / 1 0 1 / 0 1 0 / 1 1 0", "f:4", "truncated"},
	{"ragged matrix", "0 1 0 1 / 1 0 1 0 / 0 1 0 / 1 0 0 0", "f:3", "3 values"},
	{"shuffled matrix", ",a,b,c / b,1,0,1 / a,0,1,0 / c,0,1,0", "f:2", "same order"},
	{"gap in a matrix", ",a,b,c / a,0,NA,0 / b,1,0,1 / c,0,1,0", "f:2", "column 3"},
	{"short sample", "# nodes 1 to 5, edges 2 / from,to / 1,2", "f:1", "declares 2 edges but has 1"},
	{"short Matrix Market", "%MatrixMarket matrix coordinate pattern symmetric / 4 4 2 / 2 1", "f:2", "declares 2 entries but has 1"},
	{"Pajek out of range", "*Vertices 2 / *Edges / 1 3", "f:3", "1 to 2"},
	{"Pajek without edges", `*Vertices 2 / 1 "a"`, "f:2", "truncated"},
	{"too many nodes", "*Vertices 2000000000 / *Edges", "f:1", "50000000"},
	{"short GML", "graph [ / node [ id 1 ] / node [", "f:4", "truncated"},
	{"undeclared node", "graph [ / node [ id 1 ] / edge [ source 1 target 2 ] ]", "f:3", `"2"`},
	{"deep GML", "graph [ " + strings.Repeat("a [ ", 200), "f:2", "truncated"},
	{"short GraphML", `<graphml><graph> / <node id="a"/>`, "f:3", "truncated"},
	{"deep GraphML", "<graphml>" + strings.Repeat("<a>", 200), "f:2", "truncated"},
	{"two graphs", `<graphml><graph/> / <graph/></graphml>`, "f:2", "second graph"},
	{"short GEXF", gexf[:len(gexf)-20], "f:", "truncated"},
	{"GEXF without a node", strings.Replace(gexf, `id="6"`, `id="8"`, 1), "f:8", `"6", which is not declared`},
	{"row numbers or ends", "1 2 3 / 2 3 4 / 3 4 5 / 4 5 1 / 5 1 2", "f:", "Columns=2,3"},
	{"weight first", "0.5 1 2 / 0.7 2 3", "f:", "Columns=2,3"},
	{"weight between", "p,weight,q / 1,2,2 / 2,1,3 / 3,2,1", "f:", "Columns=p,q"},
	{"star of relations", "a pp b / a pp c", "f:", "Columns=1,3"},
	{"times from 0", "a b 0 / b c 20 / c d 40 / a b 40 / b d 60", "f:", "what 0 means in column 3"},
	{"all pairs", "from,to,met / a,b,1 / a,c,0 / a,d,0 / b,c,1 / b,d,0 / c,d,1", "f:", "Columns=from,to,met"},
	{"header or edge", "pupil,friend / a,b / b,c", "f:1", "Header=yes"},
	{"header below a sentence", "# Survey, wave one / pupil,friend / a,b / b,c", "f:2", "Header=yes"},
	{"pandas's names or an edge", "0,1 / 11,12 / 12,13", "f:1", "Header=yes"},
	{"pandas's names above nodes from 1", "0,1 / 1,2 / 1,3 / 1,4 / 2,3 / 2,4 / 3,4", "f:1", "Header=yes"},
	{"R's row names in no order", "4 1 2 7 / 1 2 3 7 / 6 1 3 8 / 3 3 4 9 / 2 1 4 7 / 5 2 4 8", "f:", "Columns=2,3"},
	{"more nodes than declared", "# Nodes: 2 Edges: 2 / 1 2 / 2 3", "f:1", "declares 2 nodes but names 3"},
	{"short KONECT", "% sym unweighted / % 3 4 4 / 1 2 / 2 3", "f:1", "declares 3 edges but has 2"},
	{"totals without names", "0 1 1 2 / 1 0 0 1 / 1 0 0 1 / 2 1 1 4", "f:", "totals"},
	{"LGL", "# 1 / 2 5 / # 2 / 3 1 / # 3 / 4 2 / # 4 / 5 1", "f:", "LGL"},
	{"JSON", `{"nodes": [], "links": []}`, "f:", "JSON"},
	{"workbook", "PK\x03\x04", "f:", "CSV"},
	{"damaged Parquet", "PAR1\x15 and then nothing", "f:", "truncated"},
}

func TestRefused(t *testing.T) {
	for _, c := range refused {
		t.Run(c.name, func(t *testing.T) {
			_, err := Read(strings.NewReader(lines(c.text)), "f", Options{})
			testkit.ErrorWith(t, err, c.place, c.cause)
		})
	}
	_, err := Read(strings.NewReader("1 2 0.5\n2 3 0.5\n3 4"), "f", Options{})
	testkit.ErrorWith(t, err, "f:3", "truncated")
}

func TestOptionsSettleDoubts(t *testing.T) {
	yes, no := true, false
	for _, c := range []struct {
		text, want string
		options    Options
		notices    []string
	}{
		{"x,y / a,b / b,c", abc, Options{Header: &yes}, nil},
		{"#p,q / a,b / b,c", abc, Options{Header: &yes}, nil},
		{"# Survey, wave one / pupil,friend / a,b / b,c", abc, Options{Header: &yes}, nil},
		{",x,y,z / a,0,1,0 / b,1,0,1 / c,0,1,0", abc, Options{Format: "matrix"}, nil},
		{"from,to / to,x", "from to x: from-to to-x", Options{Header: &no}, nil},
		{"a b 0,5 / b c 1,5", abc, Options{Separator: ' '}, []string{weights}},
		{"0 1 5 / 2 0 3 / 1 2 0", "0 1 2: 0-1 0-2", Options{Format: "edges"}, []string{weights, "weight 0"}},
		{"0 2 0 / 3 0 1 / 0 1 0", path123, Options{Format: "matrix"}, []string{weights}},
		{"140 1 2 / 160 2 3", path123, Options{Columns: []string{"2", "3"}}, nil},
		{"on,p,q / 1,a,b / 1,b,c / 0,a,c", abc, Options{Columns: []string{"p", "q", "on"}}, []string{"weight 0"}},
	} {
		net, err := Read(strings.NewReader(lines(c.text)), "f", c.options)
		expect(t, net, err, c.want, c.notices...)
	}
}

func TestEncodingsAndGzip(t *testing.T) {
	var text strings.Builder
	for i := range 30_000 { // several buffers' worth
		fmt.Fprintf(&text, "é%d,é%d\r\n", i, i+1)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text.String())
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(wide)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	net, err := Read(bytes.NewReader(packed.Bytes()), "f", Options{})
	if err != nil || net.Graph.N() != 30_001 || net.Graph.EdgeCount() != 30_000 || net.Nodes.Name(0) != "é0" {
		t.Fatalf("read %v, %v", net, err)
	}
	for _, cut := range []int{5, packed.Len() / 2, packed.Len() - 1} {
		_, err = Read(bytes.NewReader(packed.Bytes()[:cut]), "f", Options{})
		testkit.ErrorWith(t, err, "truncated")
	}
}
