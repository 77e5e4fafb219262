package netfile

import (
	"strings"
	"testing"

	"simstudy/internal/testkit"
)

func TestOnlyABareEdgeListMayLackIsolatedNodes(t *testing.T) {
	nodes := writeFile(t, "nodes", lines("id / a / b"))
	pairs := writeFile(t, "pairs", lines("from,to,x / a,b,1"))
	for _, c := range []struct {
		text    string
		options Options
		want    bool
	}{
		{"a b", Options{}, true},
		{"a b", Options{N: 2}, false},
		{"a b", Options{Nodes: nodes}, false},
		{"a b", Options{Pairs: pairs}, false},
		{"# nodes 1 to 5, edges 1 / from,to / 1,2", Options{}, false},
		{"# Nodes: 2 Edges: 1 / 1 2", Options{}, false},
		{"% sym unweighted / 1 2", Options{}, true},
		{"0 1 0 / 1 0 1 / 0 1 0", Options{}, false},
		{"*Vertices 3 / *Edges / 1 2", Options{}, false},
	} {
		net, err := Read(strings.NewReader(lines(c.text)), "f", c.options)
		if err != nil || net.MayLackIsolated != c.want {
			t.Errorf("%s with %+v: read %+v, %v", c.text, c.options, net, err)
		}
	}
}

func TestNAddsIsolatedNodes(t *testing.T) {
	net, err := Read(strings.NewReader(lines("a,b / b,isolated 1")), "f", Options{N: 5})
	expect(t, net, err, "a b isolated 1 isolated + 1 isolated + 2: a-b b-isolated 1")
	for i := range net.Nodes.Len() {
		found := net.Nodes.find([]byte(net.Nodes.Name(i)))
		if int(found) != i {
			t.Errorf("node %d is found at %d", i, found)
		}
	}
	net, err = Read(strings.NewReader(lines("0 1 0 / 1 0 1 / 0 1 0")), "f", Options{N: 3})
	expect(t, net, err, path123)

	_, err = Read(strings.NewReader(lines("a b / b c")), "f", Options{N: 2})
	testkit.ErrorWith(t, err, "N is 2", "3 nodes")
	_, err = Read(strings.NewReader(lines("0 1 0 / 1 0 1 / 0 1 0")), "f", Options{N: 4})
	testkit.ErrorWith(t, err, "N is 4", "3 nodes")
	_, err = Read(strings.NewReader("a b"), "f", Options{N: 3, Nodes: writeFile(t, "nodes", lines("id / a / b"))})
	testkit.ErrorWith(t, err, "nodes: N is 3", "2 nodes")
}

func TestWithIsolatedLeavesTheOriginal(t *testing.T) {
	net, err := readWith(t, "a b", "id,age / a,1 / b,2", "")
	testkit.NoError(t, err)
	more := net.WithIsolated(2)
	expect(t, more, nil, "a b isolated 1 isolated 2: a-b")
	expect(t, net, nil, "a b: a-b")
	expectLevels(t, net, "age", "1 2")
	_, err = testkit.Must(more.Nodes.Attribute("age")).Numbers()
	testkit.ErrorWith(t, err, `"isolated 1"`, "missing")
	if more.Graph.N() != 4 || more.MayLackIsolated {
		t.Errorf("the copy is %+v", more)
	}
}
