package verdict

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

func karate(t testing.TB) *netfile.Network {
	t.Helper()
	dir := filepath.Join("..", "examples", "karate")
	net, err := netfile.ReadFile(filepath.Join(dir, "edges.csv"), netfile.Options{Nodes: filepath.Join(dir, "nodes.csv")})
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func mustTest(t testing.TB, net *netfile.Network, options Options) *Result {
	t.Helper()
	r, err := Test(t.Context(), net, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func asJSON(t *testing.T, r *Result) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestResultDependsOnTheSeedAndNotOnWorkers(t *testing.T) {
	for _, null := range []Null{ER{}, Logistic{[]string{"same(club)"}}, SBM{Labels: "club"}, SBM{MinBlocks: 1, MaxBlocks: 2}} {
		options := Options{Null: null, Draws: 39, Workers: 1}
		one := mustTest(t, karate(t), options)
		options.Workers = 3
		if three := mustTest(t, karate(t), options); asJSON(t, one) != asJSON(t, three) {
			t.Errorf("%s: the workers change the result", one.Null)
		}
		options.Seed++
		if other := mustTest(t, karate(t), options); slices.Equal(other.Rows[0].NullZ, one.Rows[0].NullZ) {
			t.Errorf("%s: the seed does not change the draws", one.Null)
		}
	}
}

// Two blocks with given labels are the logistic model with an indicator for each kind of pair.
func TestTwoRoutesToOneNullAgree(t *testing.T) {
	blocks := mustTest(t, karate(t), Options{Null: SBM{Labels: "club"}})
	logistic := mustTest(t, karate(t), Options{Null: Logistic{[]string{"levels(club)"}}})
	if len(blocks.Rows) != len(logistic.Rows) || len(blocks.Rows) < 10 {
		t.Fatalf("%d and %d rows", len(blocks.Rows), len(logistic.Rows))
	}
	for k, row := range blocks.Rows {
		testkit.Close(t, row.Test, logistic.Rows[k].Z, row.Z, 1e-6)
	}
	// Node 1 has 16 pairs in its club, which holds 35 ties, and 17 with the other, to which there are 11.
	testkit.Close(t, "expected degree", logistic.Degrees.Expected[0], 16*35.0/136+17*11.0/289, 1e-9)
}

func TestRangeHasTheRowsOfEachNumber(t *testing.T) {
	last := 0.0
	progress := func(share float64, _ string) {
		if share < last || share > 1+1e-12 {
			t.Errorf("progress goes from %g to %g", last, share)
		}
		last = share - 1e-12
	}
	ranged := mustTest(t, karate(t), Options{Null: SBM{MinBlocks: 1, MaxBlocks: 3}, Tests: []string{"degree"}, Draws: 19, Progress: progress})
	if ranged.Blocks != 2 || len(ranged.Rows) != 3 || ranged.P != ranged.Candidates[1].P || last < 0.99 {
		t.Fatalf("got %+v, and progress %g", ranged, last)
	}
	fixed := mustTest(t, karate(t), Options{Null: SBM{MinBlocks: 3, MaxBlocks: 3}, Tests: []string{"degree"}, Draws: 19})
	if !slices.Equal(ranged.Rows[2].NullZ, fixed.Rows[0].NullZ) || ranged.Rows[2].Z != fixed.Rows[0].Z {
		t.Errorf("three blocks give %+v in a range, and %+v alone", ranged.Rows[2], fixed.Rows[0])
	}
}

func TestFitIsTheOneTested(t *testing.T) {
	for _, null := range []Null{ER{}, Logistic{[]string{"same(club)"}}, SBM{Labels: "club"}, SBM{MinBlocks: 2, MaxBlocks: 5}} {
		fitted, err := Fit(t.Context(), karate(t), null, 7)
		if err != nil {
			t.Fatal(err)
		}
		estimated := mustTest(t, karate(t), Options{Null: null, Tests: []string{"degree"}, Seed: 7})
		specified := mustTest(t, karate(t), Options{Null: Specified{Model: fitted.Model}, Tests: []string{"degree"}})
		chosen := slices.IndexFunc(estimated.Rows, func(row Row) bool { return row.Blocks == estimated.Blocks })
		testkit.Close(t, fitted.Null, specified.Rows[0].Z, estimated.Rows[chosen].Z, 1e-8)
	}
}

func TestSentences(t *testing.T) {
	var star, triangles, bipartite string
	for i := range 30 {
		star += fmt.Sprintf("hub,%d;", i)
		triangles += fmt.Sprintf("%d,%d;", i, i/3*3+(i+1)%3)
		for j := range 6 {
			bipartite += fmt.Sprintf("a%d,b%d;", i%10, (i+j)%10)
		}
	}
	for _, c := range []struct {
		edges   string
		options Options
		want    string
	}{
		{star, Options{Draws: 199}, "the degrees stray too far (node hub has 30 against 1.9 expected"},
		{triangles, Options{Draws: 199, Tests: []string{"motif"}, Motifs: []string{"triangle"}}, ": an excess of triangles."},
		{bipartite, Options{Draws: 199, Tests: []string{"motif"}, Motifs: []string{"triangle"}}, ": a deficit of triangles."},
		{triangles, Options{Draws: 199, Tests: []string{"degree"}}, "Not rejected at 5% (p = 1.000 from 99 draws)"},
		{star, Options{}, "No verdict without draws"},
		{star, Options{Draws: 9}, "9 draws cannot give a p-value below 5%"},
		{"a,b;b,c;a,c", Options{Draws: 99}, "No verdict: the graph is complete."},
	} {
		if got := mustTest(t, readNetwork(t, c.edges, "", ""), c.options).Sentence; !strings.Contains(got, c.want) {
			t.Errorf("the verdict is %q, want %q in it", got, c.want)
		}
	}
}

func TestImpossibleEdgesAreReported(t *testing.T) {
	apart, err := model.SBM{Labels: []int32{0, 0, 1, 1}, Probs: [][]float64{{0.5, 0}, {0, 0.5}}}.New(4)
	if err != nil {
		t.Fatal(err)
	}
	r := mustTest(t, fourNodes(t, ""), Options{Null: Specified{Model: apart}})
	if len(r.Notices) != 1 || !strings.Contains(r.Notices[0], `probability 0 to 1 edge of the network, such as "b" to "c"`) || !math.IsNaN(r.P) {
		t.Errorf("notices are %q, and p is %g", r.Notices, r.P)
	}
}

func TestLevelsThatLookAlikeAreReported(t *testing.T) {
	net := readNetwork(t, "a,b;b,c", "id,side;a,Left;b,left.;c,right;d,right", "")
	for _, null := range []Null{SBM{Labels: "side"}, Logistic{[]string{"same(side)", "levels(side)"}}} {
		if r := mustTest(t, net, Options{Null: null}); strings.Count(strings.Join(r.Notices, ""), `"Left" and "left."`) != 1 {
			t.Errorf("notices are %q", r.Notices)
		}
	}
}

func TestWorkersFitInMemory(t *testing.T) {
	run, cost := &trial{Options: Options{Draws: 99, Workers: 8}}, sampler.Cost{SharedBytes: 10, WorkerBytes: 100}
	for memory, want := range map[float64]int{0: 8, 10_000: 8, 450: 3, 210: 1, 209: 0} {
		if got, err := run.workersFor(cost, memory); got != want || (err != nil) != (want == 0) {
			t.Errorf("%g bytes allow %d workers (%v), want %d", memory, got, err, want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Test(ctx, karate(t), Options{Draws: 99_999, Progress: func(float64, string) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
}

func BenchmarkLogisticDraws(b *testing.B) {
	dir := testenv.Shared(b, "networks/adhealth67")
	net, err := netfile.ReadFile(filepath.Join(dir, "edges.csv"), netfile.Options{Nodes: filepath.Join(dir, "nodes.csv")})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		mustTest(b, net, Options{Null: Logistic{SplitTerms("levels(absdiff(grade)),levels(sex),levels(race)")}, Draws: 99, Workers: 1})
	}
}
