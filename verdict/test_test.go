package verdict

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/covariate"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/sampler"
)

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
	for _, null := range []null.Null{null.ER{}, null.Logistic{Terms: []string{"same(club)"}}, null.SBM{Labels: "club"}, null.SBM{MinBlocks: 1, MaxBlocks: 2}} {
		options := Options{Null: null, Draws: 39, Workers: 1}
		one := mustTest(t, testnet.Karate(t), options)
		options.Workers = 3
		if three := mustTest(t, testnet.Karate(t), options); asJSON(t, one) != asJSON(t, three) {
			t.Errorf("%s: the workers change the result", one.Null)
		}
		options.Seed++
		if other := mustTest(t, testnet.Karate(t), options); slices.Equal(other.Rows[len(one.Rows)-1].NullZ, one.Rows[len(one.Rows)-1].NullZ) {
			t.Errorf("%s: the seed does not change the draws", one.Null)
		}
	}
}

// Two blocks with given labels are the logistic model with an indicator for each kind of pair.
func TestTwoRoutesToOneNullAgree(t *testing.T) {
	blocks := mustTest(t, testnet.Karate(t), Options{Null: null.SBM{Labels: "club"}})
	logistic := mustTest(t, testnet.Karate(t), Options{Null: null.Logistic{Terms: []string{"levels(club)"}}})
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
	ranged := mustTest(t, testnet.Karate(t), Options{Null: null.SBM{MinBlocks: 1, MaxBlocks: 3}, Tests: []string{"degree"}, Draws: 19, Progress: progress})
	if ranged.Outcome != NotRejected || ranged.Blocks != 2 || len(ranged.Rows) != 3 || ranged.P != ranged.Candidates[1].P || last == 0 {
		t.Fatalf("got %+v, and progress %g", ranged, last)
	}
	for k, draws := range []int{0, 19, 0} { // only ICL's choice is needed
		fixed := mustTest(t, testnet.Karate(t), Options{Null: null.SBM{MinBlocks: k + 1, MaxBlocks: k + 1}, Tests: []string{"degree"}, Draws: draws})
		if !slices.Equal(ranged.Rows[k].NullZ, fixed.Rows[0].NullZ) || ranged.Rows[k].Z != fixed.Rows[0].Z {
			t.Errorf("%d blocks give %+v in a range, and %+v alone", k+1, ranged.Rows[k], fixed.Rows[0])
		}
	}
}

func TestOutcomesOfARange(t *testing.T) {
	for most, want := range map[int]Outcome{3: Rejected, 8: MoreBlocks} {
		r := mustTest(t, testnet.Karate(t), Options{Null: null.SBM{MinBlocks: 1, MaxBlocks: most}, Draws: 199})
		largest := 0.0
		for _, c := range r.Candidates {
			if tried := c.Blocks >= r.ChosenBlocks && (want == Rejected || c.Blocks <= r.Blocks); tried != (c.Draws > 0) {
				t.Errorf("up to %d: %+v", most, c)
			} else if tried {
				largest = max(largest, c.P)
			}
		}
		if r.Outcome != want || r.ChosenBlocks != 2 || r.P != largest || !strings.HasPrefix(strings.ToLower(r.Sentence), string(want)) {
			t.Errorf("up to %d: %s, with p = %g and the largest %g: %s", most, r.Outcome, r.P, largest, r.Sentence)
		}
	}
}

func TestFitIsTheOneTested(t *testing.T) {
	for _, n := range []null.Null{null.ER{}, null.Logistic{Terms: []string{"same(club)"}}, null.SBM{Labels: "club"}, null.SBM{MinBlocks: 3, MaxBlocks: 3}} {
		fitted, err := Fit(t.Context(), testnet.Karate(t), n, 7)
		if err != nil {
			t.Fatal(err)
		}
		estimated := mustTest(t, testnet.Karate(t), Options{Null: n, Tests: []string{"degree"}, Seed: 7})
		specified := mustTest(t, testnet.Karate(t), Options{Null: null.Specified{Model: fitted.Model}, Tests: []string{"degree"}})
		chosen := slices.IndexFunc(estimated.Rows, func(row Row) bool { return row.Blocks == estimated.Blocks })
		testkit.Close(t, fitted.Words, specified.Rows[0].Z, estimated.Rows[chosen].Z, 1e-8)
	}
}

func TestLevelsThatLookAlikeAreReported(t *testing.T) {
	net := testnet.Read(t, "a,b;b,c", "id,side;a,Left;b,left.;c,right;d,right", "")
	for _, null := range []null.Null{null.SBM{Labels: "side"}, null.Logistic{Terms: []string{"same(side)", "levels(side)"}}} {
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
	_, err := Test(ctx, testnet.Karate(t), Options{Draws: 99_999, Progress: func(float64, string) { cancel() }})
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
		mustTest(b, net, Options{Null: null.Logistic{Terms: covariate.Split("levels(absdiff(grade)),levels(sex),levels(race)")}, Draws: 99, Workers: 1})
	}
}
