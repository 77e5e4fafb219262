package power

import (
	"math"
	"slices"

	"simstudy/gof"
	"simstudy/internal/buffer"
	"simstudy/statistic"
)

// A batch holds one test's results on consecutive replicates, by column. Its
// memory is reused from one batch to the next.
type batch struct {
	edges  []float64
	rows   []series
	record []byte // the batch as an archive holds it
}

// batches holds the same replicates for all the tests of a cell.
type batches struct {
	tests []batch
	rows  []*series // those that were asked for
}

// A series is one row of a test in a batch. All but the reason is NaN for an
// undefined replicate.
type series struct {
	theory                            theory
	statistic, z, p, accuracy, blocks []float64
	cdf                               []float64 // of z, if the theory has a law of its own
	witness                           []float64 // see [gof.Result]; 0 if there is none
	reason                            []float64 // 0, or 1 + an index of reasons
	reasons                           []string
}

// columns lists those that every record has.
func (s *series) columns() [7]*[]float64 {
	return [...]*[]float64{&s.statistic, &s.z, &s.p, &s.accuracy, &s.blocks, &s.cdf, &s.reason}
}

// theory is a [gof.Theory] in a form that can be saved, so that summaries never
// repeat a cell's set-up. Of a law other than the normal, only its quantiles
// survive, and its CDF at each replicate.
type theory struct {
	gof.Theory
	quantiles []float64 // of such a law, at quantileProbs
}

func theoryOf(t gof.Theory) theory {
	if t.Law == nil || t.Law == gof.Normal {
		return theory{Theory: t}
	}
	return theory{t, quantilesOf(t.Law)}
}

func (b *batch) reset(rows, length int) {
	b.rows = buffer.Resized(b.rows, rows)
	for i := range b.rows {
		b.rows[i].reasons = b.rows[i].reasons[:0]
	}
	b.setLength(length)
}

func (b *batch) setLength(length int) {
	b.edges = buffer.Resized(b.edges, length)
	for i := range b.rows {
		b.rows[i].witness = buffer.Resized(b.rows[i].witness, length)
		for _, column := range b.rows[i].columns() {
			*column = buffer.Resized(*column, length)
		}
	}
}

// set stores the result of the batch's i-th replicate.
func (s *series) set(i int, r *gof.Result) {
	t := &s.theory
	r.Complete(&t.Theory)
	p, reason := r.P, r.Reason
	s.witness[i] = float64(r.Witness)
	if reason == "" && (math.IsNaN(r.Statistic) || math.IsNaN(p) && t.Tail != gof.NoTail) {
		reason = statistic.NotANumber
	}
	if reason != "" {
		for _, column := range s.columns() {
			(*column)[i] = math.NaN()
		}
		s.reason[i] = s.code(reason)
		return
	}
	blocks, cdf := math.NaN(), math.NaN()
	if r.Blocks > 0 {
		blocks = float64(r.Blocks)
	}
	if t.quantiles != nil && !math.IsNaN(r.Z) {
		cdf = t.Law.CDF(r.Z)
	}
	s.statistic[i], s.z[i], s.p[i], s.accuracy[i] = r.Statistic, r.Z, p, r.Accuracy
	s.blocks[i], s.cdf[i], s.reason[i] = blocks, cdf, 0
}

// code returns the number that stands for a reason in this series.
func (s *series) code(reason string) float64 {
	i := slices.Index(s.reasons, reason)
	if i < 0 {
		i, s.reasons = len(s.reasons), append(s.reasons, reason)
	}
	return float64(i + 1)
}
