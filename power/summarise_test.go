package power

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/stream"
)

func defined(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

func plainKolmogorov(values []float64, cdf func(float64) float64) (largest float64) {
	n := float64(len(values))
	for i, x := range slices.Sorted(slices.Values(values)) {
		largest = max(largest, math.Abs(float64(i+1)/n-cdf(x)), math.Abs(float64(i)/n-cdf(x)))
	}
	return largest
}

// plainL1 integrates the other way, over the quantile function, by the midpoint rule.
func plainL1(pValues []float64) (sum float64) {
	n := len(pValues)
	steps := 1 + 400_000/n
	for i, p := range slices.Sorted(slices.Values(pValues)) {
		for step := range steps {
			sum += math.Abs(p - (float64(i)+(float64(step)+0.5)/float64(steps))/float64(n))
		}
	}
	return 2 * sum / float64(n*steps)
}

// The summaries must be those that plain code finds from the single replicates.
func TestSummariesFollowFromReplicates(t *testing.T) {
	for _, count := range []int{40, 3000, largeCell + 777} {
		study, archive := studyOf(1, count, &dice{name: "a", shift: 0.2, undefined: 0.2}), NewMemory()
		tables := tablesOf(t, study, Options{Archive: archive, Workers: 3})
		all := map[string]*Replicates{}
		err := testkit.Must(study.Plan()).EachReplicate(t.Context(), archive, func(r *Replicates) error {
			if all[r.Test] == nil {
				all[r.Test] = new(Replicates)
			}
			a := all[r.Test]
			a.Replicate, a.Edges, a.Reason = append(a.Replicate, r.Replicate...), append(a.Edges, r.Edges...), append(a.Reason, r.Reason...)
			a.Statistic, a.Z, a.P = append(a.Statistic, r.Statistic...), append(a.Z, r.Z...), append(a.P, r.P...)
			a.Accuracy = append(a.Accuracy, r.Accuracy...)
			return nil
		})
		if err != nil || len(tables.Summary) != 6 || len(tables.Quantiles) != 2 || len(tables.Correlations) != 3 {
			t.Fatalf("error %v, with tables %+v", err, tables)
		}
		for i, s := range tables.Summary {
			checkSummary(t, s, all[s.Test], diceTheory[i/2].Law)
		}
		for i, q := range tables.Quantiles {
			z := slices.Sorted(slices.Values(defined(all[q.Test].Z)))
			for k, prob := range q.Prob {
				at := prob * float64(len(z)-1)
				below, above := z[int(at)], z[int(math.Ceil(at))]
				testkit.Close(t, "quantile", q.Empirical[k], below+(at-math.Floor(at))*(above-below), 1e-12)
				testkit.Close(t, "theoretical quantile", diceTheory[i].Law.CDF(q.Theoretical[k]), prob, 1e-9)
			}
		}
		var x, y []float64
		for i, z := range all["a"].Z {
			if !math.IsNaN(z) {
				x, y = append(x, z), append(y, all["a:raw"].Statistic[i])
			}
		}
		testkit.Close(t, "correlation", tables.Correlations[1].Correlation, stat.Correlation(x, y, nil), 1e-9)
		for _, u := range tables.Undefined {
			others := slices.DeleteFunc(slices.Clone(all[u.Test].Reason), func(reason string) bool { return reason == u.Reason })
			if u.Count != count-len(others) {
				t.Errorf("%+v, want %d", u, count-len(others))
			}
		}
	}
}

func checkSummary(t *testing.T, s Summary, r *Replicates, law gof.Law) {
	t.Helper()
	statistic, z, p := defined(r.Statistic), defined(r.Z), defined(r.P)
	if s.Replicates != len(r.Z) || int(r.Replicate[len(r.Z)-1]) != s.Replicates || s.Undefined != len(r.Z)-len(statistic) {
		t.Errorf("%s: %d replicates and %d undefined, want %d and %d", s.Test, s.Replicates, s.Undefined, len(r.Z), len(r.Z)-len(statistic))
	}
	mean, sd := stat.MeanStdDev(statistic, nil)
	n, edges := float64(len(statistic)), int64(0)
	for _, count := range r.Edges {
		edges += count
	}
	testkit.Close(t, "mean", s.Mean, mean, 1e-11)
	testkit.Close(t, "sd", s.SD, sd, 1e-9)
	testkit.Close(t, "sd_mcse", s.SDMCSE, math.Sqrt((stat.Moment(4, statistic, nil)-math.Pow(sd, 4)*(n-3)/(n-1))/n)/(2*sd), 1e-7)
	testkit.Close(t, "density", s.Density, float64(edges)/10/float64(s.Replicates), 1e-12)
	if law == nil {
		testkit.Close(t, "accuracy", s.Accuracy, stat.Mean(r.Accuracy, nil), 1e-12)
		if len(defined([]float64{s.Power, s.PowerLo, s.PowerHi, s.PowerMCSE, s.KS, s.PL1, s.ZMean, s.TheoryPower})) > 0 || s.Calibration != "" {
			t.Errorf("a row without p-values has %+v", s)
		}
		return
	}
	critical := law.Quantile(1 - s.Alpha)
	kept := slices.DeleteFunc(slices.Clone(z), func(x float64) bool { return x < critical })
	testkit.Close(t, "power", s.Power, float64(len(kept))/n, 0)
	testkit.Close(t, "z_mean", s.ZMean, stat.Mean(z, nil), 1e-11)
	testkit.Close(t, "z_sd", s.ZSD, stat.StdDev(z, nil), 1e-11)
	testkit.Close(t, "ks", s.KS, plainKolmogorov(z, law.CDF), 1e-12)
	testkit.Close(t, "p_l1", s.PL1, plainL1(p), 1e-7)
}

func TestRowsThatDoNotFitTogetherAreSortedInPasses(t *testing.T) {
	study := studyOf(1, 500, &dice{name: "a", undefined: 0.1}, &dice{name: "b", shift: 1})
	want := tablesOf(t, study, Options{})
	defer func(bytes int) { sortingBytes = bytes }(sortingBytes)
	for _, rows := range []int{0, 2, 4} {
		sortingBytes = rows * 8 * sortedColumns * study.Replicates
		sameTables(t, tablesOf(t, study, Options{}), want)
	}
}

func TestPowerIsNullWhereAllAreUndefined(t *testing.T) {
	tables := tablesOf(t, studyOf(1, 50, &dice{name: "a", undefined: 1}), Options{})
	s := tables.Summary[0]
	if s.Undefined != 50 || len(defined([]float64{s.Power, s.PowerLo, s.PowerHi, s.Mean, s.SD, s.KS, s.PL1})) > 0 || tables.Quantiles != nil {
		t.Errorf("got %+v", tables)
	}
}

func TestTruthWrittenAnotherWayIsUnderNull(t *testing.T) {
	density := 0.2
	logistic := func(coef ...float64) model.Model {
		return testkit.Must(model.Logistic{Coef: coef, Adjust: model.Adjust{Density: &density}}.New(20))
	}
	tests := []gof.Test{testkit.Must(gof.New(gof.Options{Test: "degree"}))}
	tables := tablesOf(t, &Study{Replicates: 1, Cells: []Cell{
		{Truth: logistic(1, 0), H0: logistic(1), Tests: tests},
		{Truth: logistic(1, 0.01), H0: logistic(1), Tests: tests},
	}}, Options{})
	if !tables.Summary[0].UnderNull || tables.Summary[1].UnderNull {
		t.Errorf("got %+v", tables.Summary)
	}
}

// Each end p of the interval solves |k/n − p| = 1.96 √(p(1 − p)/n).
func TestWilson(t *testing.T) {
	for _, c := range [][2]int{{81, 263}, {15, 148}, {0, 20}, {1, 29}, {29, 29}} {
		lo, hi := wilson(c[0], c[1])
		n, z := float64(c[1]), gof.Normal.Quantile(0.975)
		testkit.Close(t, "lower end", lo+z*math.Sqrt(lo*(1-lo)/n)+1, float64(c[0])/n+1, 1e-12)
		testkit.Close(t, "upper end", hi-z*math.Sqrt(hi*(1-hi)/n)+1, float64(c[0])/n+1, 1e-12)
		if hi-lo < 0.05 {
			t.Errorf("%v: the interval %g to %g is too short", c, lo, hi)
		}
	}
}

func TestSortedAndItsUsesAgreeWithPlainCode(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		random := stream.New(rapid.Uint64().Draw(t, "seed"), "sort").Rand()
		centre := rapid.SampledFrom([]float64{0, 1, -3}).Draw(t, "centre")
		width := rapid.SampledFrom([]float64{0, 1e-13, 1e-7, 1e-5, 1, 1e300}).Draw(t, "width")
		values := make([]float64, rapid.SampledFrom([]int{1, 2, 30, fewValues + 40, 2000}).Draw(t, "length"))
		for i := range values {
			values[i] = centre + width*random.NormFloat64()
			if i > 0 && random.IntN(10) == 0 {
				values[i] = []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, values[i-1]}[random.IntN(5)]
			}
		}
		want := slices.Sorted(slices.Values(defined(values)))
		if got := sorted(values, make([]float64, len(values))); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if got, want := kolmogorov(want, gof.Normal.CDF), plainKolmogorov(want, gof.Normal.CDF); got != want {
			t.Fatalf("ks = %g, want %g", got, want)
		}
	})
}
