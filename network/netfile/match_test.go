package netfile

import (
	"slices"
	"testing"

	"simstudy/internal/testkit"
)

func TestNamesMatchAcrossLetterCase(t *testing.T) {
	net, err := readWith(t, "from,to / ann  LEE,Bob / Ann Lee,cy", "id / Ann Lee / Bob / Cy", "")
	expect(t, net, err, "Ann Lee Bob Cy: Ann Lee-Bob Ann Lee-Cy", "f:2: matched 2 names")
	net, err = readWith(t, "from,to / A,b / a,B", "", "from,to,x / a,b,1 / a,c,2 / b,c,3")
	expect(t, net, err, "a b c: a-b", "matched 2 names", "merged 1 duplicate", "added 1 node")
	net, err = readWith(t, "from,to / Ann,ann", "id / Ann / ann", "")
	expect(t, net, err, "Ann ann: Ann-ann")

	_, err = readWith(t, "from,to / ANN,ann", "id / Ann / ann", "")
	testkit.ErrorWith(t, err, `"ANN" is not in`, "several that differ")
	_, err = readWith(t, "from,to / Zoë,Noël / Zoë,Al", "id / Zo\xeb / No\xebl / Al", "")
	testkit.ErrorWith(t, err, "2 are missing", "nodes is not in UTF-8")

	_, err = readWith(t, "1 2", "", "from,to,x / 1,2,1 / NaN,2,1")
	testkit.ErrorWith(t, err, "pairs:3: an end is missing")

	labels := writeFile(t, "labels", lines("id,block / 1a,1 / 1A,2 / 2,1"))
	net, _ = readWith(t, "from,to / 1a,2", "", "")
	_, _, err = ReadLabels(labels, net.Nodes, "")
	testkit.ErrorWith(t, err, "listed twice")
}

func TestLevelsAcrossLetterCase(t *testing.T) {
	net, err := readWith(t, "a b", "id,town,allele / a,Lyon,AA / b,lyon,Aa / c,LYON,AA / d,lyon,AA / e,Nice,AA", "")
	testkit.NoError(t, err)
	expectLevels(t, net, "town", "lyon lyon lyon lyon Nice")
	_, _, err = testkit.Must(net.Nodes.Attribute("allele")).Levels()
	testkit.ErrorWith(t, err, "nodes:3", `"Aa" differs from "AA" only in letter case`)
}

func TestDropMissing(t *testing.T) {
	net, err := readWith(t, "a b / b c / c d / a d", "id,age,side / a,1,x / b,NA,x / c,3,y / d,4,y / e,5,",
		"from,to,x / a,b,1 / a,c,2 / b,c,3 / a,d,4 / b,d,5 / c,d,6 / a,e,7 / b,e,8 / c,e,9 / d,e,10")
	testkit.NoError(t, err)
	testkit.NoError(t, net.DropMissing("age", "side"))
	expect(t, net, nil, "a c d: a-d c-d", "left out 2 nodes with missing values, and 2 edges")
	expectLevels(t, net, "side", "x y y")
	got := net.Pairs.Columns[0]
	if !slices.Equal(got, []float64{2, 4, 6}) {
		t.Errorf("the pairs left have %v", got)
	}
}
