package store

import (
	"testing"

	"simstudy/power"
)

// BenchmarkRun times whole runs of small graphs, where keeping the results matters most.
func BenchmarkRun(b *testing.B) {
	for _, bench := range []struct {
		name              string
		cells, replicates int
		output            Output
	}{
		{"one cell", 1, 2_000_000, Output{}},
		{"one cell without replicates", 1, 2_000_000, Output{NoReplicates: true}},
		{"tiny cells", 5000, 100, Output{}},
	} {
		b.Run(bench.name, func(b *testing.B) {
			study := newStudy(b, 100, bench.cells, bench.replicates, "degree")
			for b.Loop() {
				m := manifestOf(b, study)
				m.Output = bench.output
				if err := run(b.Context(), b.TempDir(), m, power.Options{Workers: 1}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*bench.cells*bench.replicates), "ns/replicate")
		})
	}
}
