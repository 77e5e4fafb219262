package verdict

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/stat"

	"simstudy/gof"
	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/motif"
	"simstudy/sampler"
	"simstudy/stream"
)

// mostNamed is how many findings, or nodes, a sentence names.
const mostNamed = 3

// families are the motifs that tell of the same thing, the plainest first. The
// first family, which follows the degrees, also has the degree tests.
var families = [][]motif.Motif{
	{motif.TwoStar, motif.ThreeStar, motif.FourStar, motif.ThreePath, motif.Paw},
	{motif.Edge}, {motif.Triangle}, {motif.FourCycle},
}

// A finding is one way in which a network departs from the null.
type finding struct {
	words   string
	size    float64 // in standard deviations of the draws
	centred bool    // it shows only in a centred count
}

// evidence is the rows of a trial that reject on their own, with the figures behind them.
type evidence struct {
	rows          map[string]*gof.VerdictRow
	degrees       Degrees
	raw, expected motif.Values
}

// evidence leaves out the rows that another trial of the same null, if there is one, does not bear out.
func (t *trial) evidence(ctx context.Context, other *trial, degrees Degrees) (e evidence, err error) {
	e = evidence{rows: map[string]*gof.VerdictRow{}, degrees: degrees}
	for k, row := range t.verdict.Rows {
		if row.MonteCarloP <= t.Alpha && (other == nil || other.row(row.Name).MonteCarloP <= t.Alpha) {
			e.rows[row.Name] = &t.verdict.Rows[k]
		}
	}
	motifs := slices.DeleteFunc(slices.Clone(motif.All), func(m motif.Motif) bool { return e.rowOf(m) == nil })
	if len(motifs) == 0 {
		return e, nil
	}
	counter := motif.NewCounter(motifs...)
	if e.raw, err = counter.Raw(ctx, t.net.Graph); err != nil {
		return e, err
	}
	if t.null.Describe().MatchesDegrees {
		e.expected, err = t.meanCounts(ctx, counter)
	} else {
		e.expected, err = counter.Expected(ctx, t.verdict.Null.Probabilities)
	}
	return e, err
}

// meanCounts returns the mean raw counts in a few draws from the null.
func (t *trial) meanCounts(ctx context.Context, counter *motif.Counter) (means motif.Values, _ error) {
	const mostDraws, edgesInAll = 200, 2_000_000
	source, err := sampler.New(ctx, t.verdict.Null.Source(), true)
	if err != nil {
		return means, err
	}
	keys := make([]stream.Key, max(2, min(mostDraws, edgesInAll/t.net.Graph.EdgeCount())))
	for k := range keys {
		keys[k] = t.draw.Key.Named("mean counts").Child(uint64(k))
	}
	err = source.NewWorker().Sample(ctx, keys, func(_ int, d *sampler.Draw) error {
		counts, err := counter.Raw(ctx, d.Graph)
		kernel.Axpy(1/float64(len(keys)), counts[:], means[:])
		return err
	})
	return means, err
}

func (e evidence) rowOf(m motif.Motif) *gof.VerdictRow { return e.rows["motif:"+m.String()] }

// words describes the few findings that matter, the largest first.
func (e evidence) words() string {
	var findings []finding
	for k, family := range families {
		f := e.ofMotifs(family)
		if k == 0 {
			f = e.withOutliers(cmp.Or(e.ofDegrees(), f))
		}
		if f.words != "" {
			findings = append(findings, f)
		}
	}
	findings = append(findings, e.ofNamedRows()...)
	if slices.ContainsFunc(findings, func(f finding) bool { return !f.centred }) {
		findings = slices.DeleteFunc(findings, func(f finding) bool { return f.centred })
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.size, a.size) })
	var clauses []string
	for _, f := range findings {
		clauses = append(clauses, f.words)
	}
	wholeGraph := slices.DeleteFunc(wholeGraphRows(), func(name string) bool { return e.rows[name] == nil })
	if len(wholeGraph) > 0 {
		clauses = append(clauses, "large-scale structure that the null leaves unexplained ("+strings.Join(wholeGraph, ", ")+")")
	}
	clauses = append(clauses, e.ofOthers()...)
	return cmp.Or(strings.Join(clauses[:min(len(clauses), mostNamed)], "; "), "no single count stands out, but the tests depart from the null together")
}

// wholeGraphRows tell of blocks that the null lacks, or the like.
func wholeGraphRows() []string {
	return []string{"spectral", "sgnq", "nac:nac-plus", "nac:snac-plus", "stgof"}
}

// ofOthers describes the rows that have no words of their own, such as those of a user's statistic.
func (e evidence) ofOthers() (clauses []string) {
	for _, name := range slices.Sorted(maps.Keys(e.rows)) {
		test, _, _ := strings.Cut(name, ":")
		if slices.Contains([]string{"degree", "degree-variance", "motif", "structure", "score"}, test) || slices.Contains(wholeGraphRows(), name) {
			continue
		}
		row, height := e.rows[name], "high"
		if departure(row) < 0 {
			height = "low"
		}
		clauses = append(clauses, fmt.Sprintf("%s is too %s (%s)", prose.Printable(name), height, formatFigure(row.Statistic)))
	}
	return clauses
}

// ofDegrees returns the finding about the spread of the degrees, if there is one.
func (e evidence) ofDegrees() (worst finding) {
	const gap = "(mean squared gap %s against %s expected)"
	row := cmp.Or(e.rows["degree"], e.rows["degree-variance"])
	if row != nil && row.Statistic > row.NullMean {
		words := fmt.Sprintf("the degrees stray too far "+gap, formatFigure(row.Statistic), formatFigure(row.NullMean))
		return finding{words: words, size: max(departure(row), e.largestOf(families[0]))}
	}
	for _, side := range [][2]string{{"out", "out-degrees"}, {"in", "in-degrees"}, {"rows", "degrees of the rows"}, {"columns", "degrees of the columns"}} {
		row := e.rows["degree:"+side[0]]
		if row != nil && row.Statistic > row.NullMean && departure(row) > worst.size {
			words := fmt.Sprintf("the %s stray too far "+gap, side[1], formatFigure(row.Statistic), formatFigure(row.NullMean))
			worst = finding{words: words, size: departure(row)}
		}
	}
	row = e.rowOf(motif.TwoStar)
	observed, expected := e.degrees.meanSquares()
	if row != nil && departure(row) < 0 && observed < expected {
		words := fmt.Sprintf("the degrees vary too little "+gap, formatFigure(observed), formatFigure(expected))
		return finding{words: words, size: e.largestOf(families[0])}
	}
	return worst
}

func (e evidence) largestOf(family []motif.Motif) (size float64) {
	for _, m := range family {
		if e.rowOf(m) != nil {
			size = max(size, math.Abs(departure(e.rowOf(m))))
		}
	}
	return size
}

// withOutliers adds to a finding the nodes that stand out.
func (e evidence) withOutliers(f finding) finding {
	var phrases []string
	for _, node := range e.degrees.Outliers(mostNamed) {
		phrases = append(phrases, fmt.Sprintf("node %s (%d against %.1f)",
			prose.Printable(e.degrees.Name(node)), e.degrees.Observed[node], e.degrees.Expected[node]))
	}
	if f.words != "" && phrases != nil {
		f.words, f.centred = f.words+", above all at "+prose.List(phrases, "and"), false
	}
	return f
}

// ofMotifs returns the plainest finding about a family, if there is one.
func (e evidence) ofMotifs(family []motif.Motif) (best finding) {
	for _, m := range family {
		if e.rowOf(m) == nil {
			continue
		}
		f := e.ofMotif(m)
		if best.words == "" || best.centred && !f.centred {
			best = f
		}
	}
	return best
}

// ofMotif speaks of the raw count if that is clearly off, and else of the centred one.
func (e evidence) ofMotif(m motif.Motif) finding {
	row, surplus := e.rowOf(m), e.raw[m]-e.expected[m]
	f := finding{size: math.Abs(departure(row))}
	figures := fmt.Sprintf("%s against %s expected", humanize.Commaf(e.raw[m]), formatFigure(e.expected[m]))
	height, amount := "high", "an excess"
	if departure(row) < 0 {
		height = "low"
	}
	if surplus < 0 {
		amount = "a deficit"
	}
	switch {
	case math.Abs(surplus) <= max(2*math.Sqrt(e.expected[m]), e.expected[m]/20):
		f.words, f.centred = fmt.Sprintf("a %s centred count of %vs (z = %.1f; the raw count is %s)", height, m, row.Z, figures), true
	case surplus*departure(row) < 0:
		f.words = fmt.Sprintf("%s of %vs (%s, though their centred count is %s)", amount, m, figures, height)
	default:
		f.words = fmt.Sprintf("%s of %vs (%s)", amount, m, figures)
	}
	return f
}

// departure returns a row's z, standardised by those of the draws.
func departure(row *gof.VerdictRow) float64 {
	mean, sd := stat.MeanStdDev(row.NullZ, nil)
	if !(sd > 0) {
		return row.Z - mean
	}
	return (row.Z - mean) / sd
}

// formatFigure writes a figure of a sentence to three digits, or as a whole number.
func formatFigure(x float64) string {
	if x >= 100 {
		return humanize.Commaf(math.Round(x))
	}
	return strconv.FormatFloat(decimal.Significant(decimal.Round(x, 4), 3), 'f', -1, 64)
}
