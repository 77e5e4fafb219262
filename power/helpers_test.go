package power

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/sampler"
)

// dice is a test whose results come from each replicate's stream, with known
// laws. Its rows are a shifted normal, its square, and one that is only described.
type dice struct {
	name      string
	shift     float64
	undefined float64 // the share of replicates
	cost      sampler.Cost
	before    func(d *sampler.Draw) error // each evaluation
	onPrepare func()
	evaluated atomic.Int64
}

var diceTheory = []gof.Theory{
	{Null: gof.Moments{SD: 2}, Truth: gof.Unknown(), Law: gof.Normal, Tail: gof.Upper},
	{Null: gof.Unknown(), Truth: gof.Unknown(), Law: distuv.ChiSquared{K: 1}, Tail: gof.Upper},
	{Null: gof.Unknown(), Truth: gof.Unknown()},
}

func (t *dice) Rows() []string { return []string{t.name, t.name + ":square", t.name + ":raw"} }
func (t *dice) Key() string    { return fmt.Sprint("dice ", t.name, t.shift, t.undefined) }

func (t *dice) Check(_, _ model.Model) (gof.Needs, error) { return gof.Needs{Cost: t.cost}, nil }
func (t *dice) Theory() []gof.Theory                      { return diceTheory }

func (t *dice) Prepare(context.Context, *gof.Setting) (gof.Prepared, error) {
	if t.onPrepare != nil {
		t.onPrepare()
	}
	return t, nil
}

func (t *dice) NewEvaluator() gof.Evaluator {
	return func(_ context.Context, d *sampler.Draw, results []gof.Result) error {
		if t.before != nil {
			if err := t.before(d); err != nil {
				return err
			}
		}
		t.evaluated.Add(1)
		key := d.Key.Named(t.name)
		z := gof.Normal.Quantile(key.Uniform(0)) + t.shift
		results[0] = gof.Standardised(2*z, diceTheory[0].Null)
		results[1] = gof.Standardised(z*z, gof.Moments{SD: 1})
		results[2] = gof.Result{Statistic: 1e6 + z + key.Uniform(1), Z: math.NaN(), P: math.NaN(), Accuracy: key.Uniform(2), Blocks: 1 + int(key.At(3)%2)}
		if u := key.Uniform(4); u < t.undefined {
			results[0] = gof.Undefined([]string{"too few", "too many"}[key.At(5)%2])
			if u < t.undefined/2 || t.undefined == 1 {
				results[1] = results[0]
			}
		}
		return nil
	}
}

// studyOf returns a study of tiny graphs, with the same tests in each cell.
func studyOf(cells, replicates int, tests ...gof.Test) *Study {
	s := &Study{Seed: 7, Replicates: replicates, Alphas: []float64{0.05, 0.3}, Axes: []string{"p"}}
	for i := range cells {
		p := float64(i+1) / float64(cells+1)
		s.Cells = append(s.Cells, Cell{Values: []float64{p}, Truth: testkit.Must(model.ER{P: p}.New(5)), Tests: tests})
	}
	return s
}

// sameTables compares by the shortest decimals that read back exactly, as NaN ≠ NaN.
func sameTables(t interface{ Fatalf(string, ...any) }, got, want *Tables) {
	a, b := strings.Split(fmt.Sprintf("%+v", *got), "{Subject"), strings.Split(fmt.Sprintf("%+v", *want), "{Subject")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Fatalf("got  %s\nwant %s", a[i], b[i])
		}
	}
	if len(a) != len(b) {
		t.Fatalf("got %d rows, want %d", len(a), len(b))
	}
}

func tablesOf(t testing.TB, s *Study, o Options) *Tables {
	t.Helper()
	tables, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return tables
}
