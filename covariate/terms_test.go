package covariate

import (
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/network"
)

func TestTermsHaveTheirValues(t *testing.T) {
	pairs := []network.Edge{{From: 0, To: 1}, {From: 0, To: 2}, {From: 1, To: 2}, {From: 3, To: 0}, {From: 3, To: 1}, {From: 3, To: 2}}
	want := []struct {
		name   string
		values []float64
	}{
		{"miles", []float64{1, 2, 3, 4, 5, 6}},
		{"same(side)", []float64{0, 1, 0, 0, 1, 0}},
		{"both(side=x)", []float64{0, 1, 0, 0, 0, 0}},
		{"one(side=x)", []float64{1, 0, 1, 1, 0, 1}},
		{"both(side=y)", []float64{0, 0, 0, 0, 1, 0}},
		{"one(side=y)", []float64{1, 0, 1, 1, 0, 1}},
		{"absdiff(age)", []float64{0.1, 0.2, 0.1, 0.2, 0.1, 0}},
		{"sum(age)", []float64{0.3, 0.4, 0.5, 0.4, 0.5, 0.6}},
		{"absdiff(age)=0.1", []float64{1, 0, 1, 0, 1, 0}},
		{"absdiff(age)=0.2", []float64{0, 1, 0, 1, 0, 0}},
	}
	net := testnet.FourNodes(t, "from,to,miles;a,b,1;a,c,2;b,c,3;a,d,4;b,d,5;c,d,6")
	x, err := New(net, Split("same(Side), levels(side) + absdiff(age),sum( age ),levels(absdiff(age)),one(side=y)"))
	if err != nil || x.Count() != len(want) {
		t.Fatalf("built %v, %v", x, err)
	}
	near := func(a, b float64) bool { return a-b < 1e-15 && b-a < 1e-15 }
	for c, column := range want {
		got, row := make([]float64, len(pairs)), make([]float64, 4)
		x.Pairs(c, pairs, got)
		if x.Names()[c] != column.name || !slices.EqualFunc(got, column.values, near) {
			t.Errorf("%s is %v, want %s = %v", x.Names()[c], got, column.name, column.values)
		}
		for k, e := range pairs {
			x.Row(c, int(e.From), row)
			if row[e.To] != got[k] {
				t.Errorf("%s of %v is %v by row, and %v by pair", column.name, e, row[e.To], got[k])
			}
		}
	}
}

func TestNamedPairColumnsReplaceTheRest(t *testing.T) {
	net := testnet.FourNodes(t, "from,to,p,q;a,b,1,0;a,c,2,0;b,c,3,1;a,d,4,0;b,d,5,1;c,d,6,0")
	x, err := New(net, []string{"q", "absdiff(age)=0.2"})
	if err != nil || !slices.Equal(x.Names(), []string{"q", "absdiff(age)=0.2"}) {
		t.Errorf("built %v, %v", x, err)
	}
}

func TestBadTerms(t *testing.T) {
	for term, want := range map[string]string{
		"":               "needs covariates",
		"side":           "expected same(x)",
		"log(age)":       "expected same(x)",
		"same(height)":   `there are "side" and "age"`,
		"sum(side)":      `file.csv:2: "side" of node "a"`,
		"both(side=z)":   "both(side=y)",
		"absdiff(age)=7": "absdiff(age)=0.2",
	} {
		_, err := New(testnet.FourNodes(t, ""), Split(term))
		testkit.ErrorWith(t, err, want)
	}
}

func FuzzTerms(f *testing.F) {
	net := testnet.FourNodes(f, "")
	f.Add("same(side),levels(absdiff(age))+both(side=x), absdiff(age)=0.1")
	f.Fuzz(func(t *testing.T, list string) {
		if x, err := New(net, Split(list)); err == nil && x.Count() == 0 {
			t.Error("no columns, and no error")
		}
	})
}
