package power

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/sampler"
)

// Whatever was run before, by whom and for how long, the tables are those of one unbroken run.
func TestTablesDependOnTheStudyAlone(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		a, b := &dice{name: "a", shift: 1, undefined: 0.1}, &dice{name: "b"}
		study := studyOf(rapid.IntRange(1, 3).Draw(r, "cells"), rapid.IntRange(1, 400).Draw(r, "replicates"), a, b)
		study.Precision = rapid.SampledFrom([]float64{0, 0, 0.03}).Draw(r, "precision")
		want, archive := tablesOf(t, study, Options{Workers: 1}), NewMemory()
		for range rapid.IntRange(1, 4).Draw(r, "earlier runs") {
			tests := rapid.SampledFrom([][]gof.Test{{a}, {b}, {b, a}}).Draw(r, "tests")
			earlier := studyOf(len(study.Cells), rapid.IntRange(1, 500).Draw(r, "replicates"), tests...)
			count := rapid.IntRange(1, 4).Draw(r, "shards")
			o := Options{Workers: rapid.IntRange(1, 7).Draw(r, "workers"), Shard: Shard{rapid.IntRange(1, count).Draw(r, "shard"), count}}
			var left atomic.Int64
			left.Store(rapid.Int64Range(1, 600).Draw(r, "evaluations"))
			a.before = func(*sampler.Draw) error {
				if left.Add(-1) == 0 {
					return context.Canceled
				}
				return nil
			}
			if _, err := testkit.Must(earlier.Plan()).Simulate(t.Context(), archive, o); err != nil && !errors.Is(err, context.Canceled) {
				r.Fatal(err)
			}
		}
		a.before = nil
		sameTables(r, tablesOf(t, study, Options{Archive: archive, Workers: rapid.IntRange(1, 7).Draw(r, "workers")}), want)
	})
}

func TestALargeCellIsTheSameOnAnyWorkers(t *testing.T) {
	study := studyOf(1, largeCell+1234, testkit.Must(gof.New(gof.Options{Test: "degree"})), testkit.Must(gof.New(gof.Options{Test: "degree-variance"})))
	want := tablesOf(t, study, Options{Workers: 1})
	for _, workers := range []int{2, 7} {
		sameTables(t, tablesOf(t, study, Options{Workers: workers}), want)
	}
}

func TestAGrownStudyComputesOnlyWhatIsNew(t *testing.T) {
	prepared := 0
	a, b := &dice{name: "a", onPrepare: func() { prepared++ }}, &dice{name: "b"}
	newAlpha, newSeed := studyOf(1, 150, a), studyOf(1, 150, a)
	newAlpha.Alphas, newSeed.Seed = []float64{0.01}, 8
	archive := NewMemory()
	for _, step := range []struct {
		name           string
		study          *Study
		a, b, prepared int
	}{
		{"first", studyOf(1, 100, a), 100, 0, 1},
		{"more replicates", studyOf(1, 150, a), 50, 0, 1},
		{"another alpha", newAlpha, 0, 0, 0},
		{"another test", studyOf(1, 150, b, a), 0, 150, 0},
		{"more cells", studyOf(3, 150, a), 300, 0, 2},
		{"another seed", newSeed, 150, 0, 1},
		{"back again", studyOf(1, 100, a), 0, 0, 0},
	} {
		a.evaluated.Store(0)
		b.evaluated.Store(0)
		prepared = 0
		got := tablesOf(t, step.study, Options{Archive: archive, Workers: 1})
		if work := [3]int{int(a.evaluated.Load()), int(b.evaluated.Load()), prepared}; work != [3]int{step.a, step.b, step.prepared} {
			t.Errorf("%s: the evaluations of a and b and the set-ups of a are %v", step.name, work)
		}
		sameTables(t, got, tablesOf(t, step.study, Options{Workers: 1}))
	}
}

func TestCellsShareWorkThatIsTheSame(t *testing.T) {
	a := &dice{name: "a"}
	study := studyOf(1, 100, a)
	study.Cells = append(study.Cells, study.Cells[0])
	if tables := tablesOf(t, study, Options{}); a.evaluated.Load() != 100 || len(tables.Summary) != 12 || tables.Partial {
		t.Errorf("%d evaluations gave %+v", a.evaluated.Load(), tables)
	}
}

func TestShardsAreBalancedAndComplete(t *testing.T) {
	for _, precision := range []float64{0, 0.02} {
		a := &dice{name: "a", undefined: 0.3, shift: 0.5, cost: sampler.Cost{Seconds: 1e-4}}
		study := studyOf(3, 2000, a)
		study.Precision = precision
		plan, archive := testkit.Must(study.Plan()), NewMemory()
		for _, index := range []int{7, 1, 2, 3, 5, 6, 4} {
			if missing := testkit.Must(plan.MissingShards(archive, 7)); precision == 0 && index == 4 && !slices.Equal(missing, []int{4}) {
				t.Errorf("the missing shards are %v", missing)
			}
			done := testkit.Must(plan.Simulate(t.Context(), archive, Options{Shard: Shard{index, 7}}))
			if precision == 0 && math.Abs(float64(done.Replicates)-6000.0/7) > 3 {
				t.Errorf("shard %d has %d replicates", index, done.Replicates)
			}
		}
		// With so many undefined, a cell can need more than its shards foresaw.
		for _, index := range testkit.Must(plan.MissingShards(archive, 7)) {
			testkit.Must(plan.Simulate(t.Context(), archive, Options{Shard: Shard{index, 7}}))
			if precision == 0 {
				t.Errorf("shard %d was run twice", index)
			}
		}
		var read Plan
		if err := json.Unmarshal(testkit.Must(json.Marshal(plan)), &read); err != nil {
			t.Fatal(err)
		}
		sameTables(t, testkit.Must(read.Summarise(t.Context(), archive, 2)), tablesOf(t, study, Options{}))
	}
}

func TestPrecision(t *testing.T) {
	for _, c := range []struct {
		shift, undefined float64
		least, most      int
	}{
		{shift: 1.645, least: 2400, most: 2500},                 // a power of ½ needs 0.25/0.01²
		{shift: 9, least: 200, most: 200},                       // a run of 100 is not enough
		{shift: 1.645, undefined: 0.5, least: 4700, most: 5400}, // only the defined count
		{undefined: 1, least: 6000, most: 6000},
	} {
		study := studyOf(1, 6000, &dice{name: "a", shift: c.shift, undefined: c.undefined})
		study.Precision, study.Alphas = 0.01, nil
		for _, s := range tablesOf(t, study, Options{}).Summary {
			if s.Replicates < c.least || s.Replicates > c.most || s.PowerMCSE > 0.01 {
				t.Errorf("%+v: %s stopped at %d, with an error of %g", c, s.Test, s.Replicates, s.PowerMCSE)
			}
		}
	}
}

// slowly makes each evaluation take a time, on the clock of synctest.
func slowly(d time.Duration) func(*sampler.Draw) error {
	return func(*sampler.Draw) error {
		time.Sleep(d)
		return nil
	}
}

func TestOneCellFillsEveryWorkerEvenIfItsCostIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		tablesOf(t, studyOf(1, 4000, &dice{name: "a", before: slowly(100 * time.Millisecond)}), Options{Workers: 4})
		if took := time.Since(start); took > 103*time.Second {
			t.Errorf("400 s of work took %v on 4 workers", took)
		}
	})
}

func TestWorkIsSavedOftenAndAtCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &dice{name: "a", before: slowly(30 * time.Millisecond)}
		plan, archive := testkit.Must(studyOf(1, 100_000, a).Plan()), NewMemory()
		saved := func() int64 { return int64(testkit.Must(plan.Status(archive))[0].Saved) }
		ctx, cancel := context.WithCancel(t.Context())
		var cancelled time.Time
		go func() {
			defer cancel()
			for range 20 {
				time.Sleep(700 * time.Millisecond)
				if unsaved := a.evaluated.Load() - saved(); unsaved > 2*40 {
					t.Errorf("%d replicates are not saved", unsaved)
				}
			}
			cancelled = time.Now()
		}()
		_, err := plan.Simulate(ctx, archive, Options{Workers: 2})
		if !errors.Is(err, context.Canceled) || time.Since(cancelled) > 1100*time.Millisecond || saved() != a.evaluated.Load() {
			t.Errorf("error %v after %v, with %d of %d saved", err, time.Since(cancelled), saved(), a.evaluated.Load())
		}
		if tables := testkit.Must(plan.Summarise(t.Context(), archive, 1)); !tables.Partial || tables.Summary[0].Replicates < 800 {
			t.Errorf("got %+v", tables.Summary[0])
		}
	})
}

func TestWorkersAreHeldBackByMemory(t *testing.T) {
	for _, cost := range []sampler.Cost{{WorkerBytes: 10 << 20}, {SharedBytes: 10 << 20, Seconds: 1e-9}} {
		synctest.Test(t, func(t *testing.T) {
			var now, most atomic.Int64
			a := &dice{name: "a", cost: cost, before: func(*sampler.Draw) error {
				for at := now.Add(1); at > most.Load(); {
					most.Store(at)
				}
				time.Sleep(time.Millisecond)
				now.Add(-1)
				return nil
			}}
			if tables := tablesOf(t, studyOf(8, 1, a), Options{Workers: 8, Memory: 30 << 20}); most.Load() != 2 || tables.Partial {
				t.Errorf("%+v: %d workers ran at once, and there is room for 2", cost, most.Load())
			}
			_, err := studyOf(8, 1, a).Run(t.Context(), Options{Memory: 9 << 20})
			testkit.ErrorWith(t, err, "cell 1 (p=0.111111): it needs 15 MiB of memory, and 9.0 MiB")
		})
	}
}

func TestEstimateFollowsTheMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &dice{name: "a", before: slowly(2 * time.Millisecond), onPrepare: func() { time.Sleep(100 * time.Millisecond) }}
		study, o := studyOf(20, 300, a), Options{Workers: 2}
		estimate, start := testkit.Must(testkit.Must(study.Plan()).Estimate(t.Context(), o)), time.Now()
		tablesOf(t, study, o)
		if ratio := estimate.Seconds / time.Since(start).Seconds(); !(ratio > 0.9 && ratio < 1.1) {
			t.Errorf("the estimate is %g times the time", ratio)
		}
	})
}

func TestBadStudiesAreRefused(t *testing.T) {
	broken := &dice{name: "a", before: func(*sampler.Draw) error { return errors.New("it broke") }}
	for want, spoil := range map[string]func(*Study){
		"no cells":                              func(s *Study) { s.Cells = nil },
		"replicates must be":                    func(s *Study) { s.Replicates = 0 },
		"precision must be":                     func(s *Study) { s.Precision = math.NaN() },
		"alpha must be":                         func(s *Study) { s.Alphas = []float64{5} },
		`cannot be named "power"`:               func(s *Study) { s.Axes = []string{"power"} },
		"0 values for 1 axes":                   func(s *Study) { s.Cells[0].Values = nil },
		"no truth":                              func(s *Study) { s.Cells[0].Truth = nil },
		"no tests":                              func(s *Study) { s.Cells[0].Tests = nil },
		"5 nodes and h0 has 6":                  func(s *Study) { s.Cells[0].H0 = testkit.Must(model.ER{}.New(6)) },
		"a name of its own":                     func(s *Study) { s.Cells[0].Tests = append(s.Cells[0].Tests, broken) },
		"cell 1 (p=0.5): replicate 1: it broke": func(s *Study) { s.Cells[0].Tests = []gof.Test{broken} },
	} {
		study := studyOf(1, 10, &dice{name: "a"})
		spoil(study)
		_, err := study.Run(t.Context(), Options{})
		testkit.ErrorWith(t, err, want)
	}
}

func FuzzRecord(f *testing.F) {
	plan, archive := testkit.Must(studyOf(1, 5, &dice{name: "a", undefined: 0.5}).Plan()), NewMemory()
	testkit.Must(plan.Simulate(f.Context(), archive, Options{Workers: 1}))
	f.Add(testkit.Must(archive.Load(plan.Cells[0].Tests[0].Key, Range{0, 5}, nil)))
	f.Fuzz(func(t *testing.T, record []byte) {
		b := batch{record: record}
		b.reset(3, 5)
		if b.decode(window{length: 5, count: 5}) != nil {
			return
		}
		b.encode()
		again := batch{record: b.record}
		again.reset(3, 3)
		if err := again.decode(window{length: 5, skip: 2, count: 3}); err != nil {
			t.Fatal(err)
		}
		for i, x := range again.rows[1].z {
			if math.Float64bits(x) != math.Float64bits(b.rows[1].z[2+i]) {
				t.Fatalf("got %v, want the end of %v", again.rows[1].z, b.rows[1].z)
			}
		}
	})
}
