package netfile

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simstudy/internal/testkit"
	"simstudy/network"
)

func readWith(t *testing.T, edges, nodes, pairs string) (*Network, error) {
	t.Helper()
	var options Options
	if nodes != "" {
		options.Nodes = writeFile(t, "nodes", lines(nodes))
	}
	if pairs != "" {
		options.Pairs = writeFile(t, "pairs", lines(pairs))
	}
	return Read(strings.NewReader(lines(edges)), "f", options)
}

func TestNodesFile(t *testing.T) {
	const ab, cba = "a b / b c", "z c b a: b-a c-b"
	for _, c := range []struct {
		name, edges, nodes, want, groups string
		notices                          []string
	}{
		{"bare numbers", "1 2 / 2 3", "1 / 2 / 3 / 4 / 5", "1 2 3 4 5: 1-2 2-3", "", nil},
		{"from zero", "0 1 / 1 2", "id / 0 / 1 / 2 / 3 / 4", "0 1 2 3 4: 0-1 1-2", "", nil},
		{"names with spaces", "Ann Lee,Bob Ray", "name / Cy Poe / Ann Lee / Bob Ray", "Cy Poe Ann Lee Bob Ray: Ann Lee-Bob Ray", "", nil},
		{"attributes", ab, "id,group / z,x / c,y / b,x / a,y", cba, "x y x y", nil},
		{"title", ab, "Pupils; / ; / Id;Group / z;1 / c;2 / b;1.0 / a;2", cba, "1 2 1 2", []string{"skipped"}},
		{"id last", ab, "group,id / x,z / y,c / x,b / y,a", cba, "x y x y", nil},
		{"R's row numbers", "1 2", `"","pupil","group" / "1",2,"x" / "2",1,"y"`, "2 1: 2-1", "x y", []string{`from "pupil"`}},
		{"pandas index", "0 1", ",group / 0,x / 1,y / 2,y", "0 1 2: 0-1", "x y y", nil},
		{"names, not ids", ab, "id,name,group / 1,z,x / 2,c,y / 3,b,x / 4,a,y", cba, "x y x y", []string{`from "name"`}},
		{"unknown header", ab, "pupil,group / z,x / c,y / b,x / a,y", cba, "x y x y", []string{"as a header"}},
		{"no header", ab, "z,x / c,y / b,x / a,y", cba, "", nil},
		{"matrix by position", "0 1 0 / 1 0 0 / 0 0 0", "id / 3 / 1 / 2", "3 1 2: 3-1", "", []string{"in the order"}},
		{"GML by id", `graph [ node [ id 1 label "a" group "x" ] node [ id 2 label "b" group "y" ] edge [ source 1 target 2 ] ]`, "id / 2 / 1", "2 1: 2-1", "y x", []string{"by their id"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			net, err := readWith(t, c.edges, c.nodes, "")
			expect(t, net, err, c.want, c.notices...)
			if c.groups != "" {
				expectLevels(t, net, "group", c.groups)
			}
		})
	}
}

func TestMismatchesNameThePlace(t *testing.T) {
	for _, c := range []struct{ edges, nodes, pairs, place, cause string }{
		{"a b / b c", "id / a / b", "", "f:2", `"c" is not in`},
		{"a b", "id / a / b / a", "", "nodes:4", "twice"},
		{"a b", "id,x / a,1 / b,2 / Total,3", "", "nodes:4", "totals"},
		{"a b", "id party / a Les Verts / b UMP", "", "nodes:", "quotes"},
		{"0 1 0 / 1 0 0 / 0 0 0", "id / a / b", "", "f:", "3 rows"},
		{"a b / b c", "", "from,to,x / a,b,1 / b,c,2", "pairs:", `pair "a", "c"`},
		{"a b / b c", "", "from,to,x / a,b,1", "f:2", `"c" is not in`},
		{"a b", "id / a / b", "from,to,x / a,b,1 / a,q,1", "pairs:3", `"q" is not in`},
		{"a b", "", "from,to,x / a,b,1 / b,a,2", "pairs:3", "symmetric"},
		{"a b", "", "from,to,x / a,b,1 / a,c, / b,c,1", "pairs:3", "missing"},
		{"a b", "", "from,to,x / a,b,1 / a,c,Inf / b,c,1", "pairs:3", "finite"},
		{"a b", "", `from,to,x / a,b,12 / a,c,"1,234" / b,c,1`, "pairs:3", "thousands"},
		{"a b", "", "from,to,x,y / a,b,12 km,1", "pairs:2", `"12 km"`},
		{"a b", "", `from;to;x / a;b;1.234 / a;c;1,5 / b;c;1`, "pairs:3", "one decimal mark"},
	} {
		_, err := readWith(t, c.edges, c.nodes, c.pairs)
		testkit.ErrorWith(t, err, c.place, c.cause)
	}
}

func TestAttributeGapsNameThePlace(t *testing.T) {
	net, err := readWith(t, "a b", "id,age,sex / a,31,f / b,old,", "")
	if err != nil {
		t.Fatal(err)
	}
	age, _ := net.Nodes.Attribute("Age")
	_, err = age.Numbers()
	testkit.ErrorWith(t, err, "nodes:3", `"age" of node "b"`, `"old"`)
	sex, _ := net.Nodes.Attribute("sex")
	_, _, err = sex.Levels()
	testkit.ErrorWith(t, err, "nodes:3", "missing")
	_, err = net.Nodes.Attribute("height")
	testkit.ErrorWith(t, err, `"age" and "sex"`)
}

func TestPairsFile(t *testing.T) {
	for _, pairs := range []string{
		"from,to,x / a,b,0.5 / a,c,1.234 / b,c,3",
		"to;from;x;note / b;c;3;hi / c;a;1,234;ho / a;b;0,5;ha",
		`"","p","q","x" / "1","a","b",0.5 / "2","b","a",0.5 / "3","a","a",NA / "4","a","c",1.234 / "5","c","b",3`,
		"# from, to, x / a,b,0.5 / a,c,1.234 / b,c,3",
		"a b 5e-1 / a c 1.234 / b c 3",
	} {
		net, err := readWith(t, "b a", "", pairs)
		if err != nil {
			t.Fatal(err)
		}
		want := [][]float64{{0.5, 1.234, 3}}
		if spell(net) != "a b c: a-b" || !reflect.DeepEqual(net.Pairs.Columns, want) {
			t.Errorf("%s: read %s with %v", pairs, spell(net), net.Pairs.Columns)
		}
	}
}

func TestReadMatrix(t *testing.T) {
	for _, text := range []string{
		"0,0.5,0.25 / 0.5,0,1 / 0.25,1,0",
		"NA 0.5 0.25 / 0.5 NA 1 / 0.25 1 NA",
		";a;b;c / a;;0,5;0,25 / b;0,5;;1 / c;0,25;1;",
		"0 0,5 0,25 / 0,5 0 1 / 0,25 1 0",
		"V1,V2,V3 / 0,0.5,0.25 / 0.5,0,1 / 0.25,1,0",
		",0.5,0.25 / 0.5,,1 / 0.25,1,",
	} {
		got, err := ReadMatrix(writeFile(t, "p", lines(text)))
		want := [][]float64{{0, 0.5, 0.25}, {0.5, 0, 1}, {0.25, 1, 0}}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: read %v, %v", text, got, err)
		}
	}
	_, err := ReadMatrix(writeFile(t, "p", lines("0,0.5,0.1 / 0.5,0, / 0.1,0.2,0")))
	testkit.ErrorWith(t, err, "p:2", "column 3", "missing")
}

func TestWrittenGraphsReadBackWhole(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 14).Draw(t, "n")
		var edges []network.Edge
		for i := range int32(n) {
			for j := range i {
				if rapid.IntRange(0, 4).Draw(t, "edge") == 4 {
					edges = append(edges, network.Edge{From: i, To: j})
				}
			}
		}
		var file bytes.Buffer
		if err := Write(&file, network.New(n, edges)); err != nil {
			t.Fatal(err)
		}
		net, err := Read(&file, "f", Options{})
		if err != nil || net.Graph.N() != n || !slices.Equal(net.Graph.Edges(), edges) || net.Notices != nil {
			t.Fatalf("read %+v, %v", net, err)
		}
	})
}

func TestAwkwardNamesSurviveWriting(t *testing.T) {
	names := []string{"=1+1", "#tag", "a;b", `say "x"`, "Lee, A", "-", "'quoted", "@me", "-3", "two\nlines"}
	nodes := Numbered(0)
	labels := make([]int32, len(names))
	for i, name := range names {
		labels[i] = int32(i % 3)
		if nodes.declare(name, i+1) != nil {
			t.Fatal(name)
		}
	}
	var labelsFile, pairsFile strings.Builder
	row := func(_, i int, dst []float64) {
		for j := range dst {
			dst[j] = float64(network.PairIndex(int32(i), int32(j))) / 3
		}
	}
	if WriteLabels(&labelsFile, nodes, labels) != nil || WritePairs(&pairsFile, nodes, network.Space{Nodes: nodes.Len()}, []string{"+x"}, row) != nil {
		t.Fatal("cannot write")
	}
	text := labelsFile.String() + pairsFile.String()
	if strings.Contains(text, "\n=") || strings.Contains(text, ",@") || strings.Contains(text, ",+") {
		t.Errorf("a spreadsheet would run part of:\n%s", text)
	}
	got, _, err := ReadLabels(writeFile(t, "labels", labelsFile.String()), nodes, "")
	if err != nil || !slices.Equal(got, labels) {
		t.Errorf("labels are %v, %v", got, err)
	}
	pairs, err := ReadPairs(writeFile(t, "pairs", pairsFile.String()), nodes, []string{"+x"})
	if err != nil {
		t.Fatal(err)
	}
	for index, value := range pairs.Columns[0] {
		if value != float64(index)/3 {
			t.Errorf("pair %d has %v", index, value)
		}
	}
}

func TestSimplifyAgreesWithASet(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var edges []network.Edge
		var want removed
		arcs, pairs := map[network.Edge]bool{}, map[int]bool{}
		for _, code := range rapid.SliceOf(rapid.Int32Range(0, 35)).Draw(t, "edges") {
			e := network.Edge{From: code / 6, To: code % 6}
			edges = append(edges, e)
			switch {
			case e.From == e.To:
				want.loops++
				continue
			case arcs[e]:
				want.repeated++
			case pairs[network.PairIndex(e.From, e.To)]:
				want.reversed++
			}
			arcs[e], pairs[network.PairIndex(e.From, e.To)] = true, true
		}
		simple, got := simplify(6, edges)
		if got != want || len(simple) != len(pairs) || slices.ContainsFunc(simple, func(e network.Edge) bool { return !pairs[network.PairIndex(e.From, e.To)] }) {
			t.Fatalf("kept %v and removed %+v, want %+v", simple, got, want)
		}
	})
}

func BenchmarkEdgeList(b *testing.B) {
	for _, prefix := range []string{"", "user"} {
		var text bytes.Buffer
		for k := range 1_000_000 {
			fmt.Fprintf(&text, "%s%d %s%d\n", prefix, k*7919%100_003, prefix, k*104_729%99_991)
		}
		b.Run("names="+prefix+"N", func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				if _, err := Read(bytes.NewReader(text.Bytes()), "f", Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
