package verdict

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/internal/machine"
	"simstudy/internal/prose"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
)

// trial is one network's test against one null, without a range of blocks.
type trial struct {
	Options
	*observation
	verdict *gof.Verdict
}

// runTrial tests an observation. If ctx ends during the draws, it returns the trial so far with the error.
func runTrial(ctx context.Context, o *observation, options Options) (*trial, error) {
	t := &trial{Options: options, observation: o}
	exactRows, err := t.exactRows(ctx)
	if err != nil {
		return nil, err
	}
	m, err := t.bootstrap()
	if err != nil {
		return nil, err
	}
	t.verdict, err = m.Run(ctx, o.setting, o.draw)
	if t.verdict == nil {
		return nil, err
	}
	for k, row := range exactRows {
		t.verdict.Rows[k].Result = row.Result
	}
	return t, err
}

// exactRows returns the network's statistics without the shortcuts of an approximate null, if it has any.
func (t *trial) exactRows(ctx context.Context) ([]gof.VerdictRow, error) {
	approximate, ok := t.null.(null.Approximate)
	if !ok || approximate.Exact() == nil {
		return nil, nil
	}
	exact := *t.observation
	exact.null = approximate.Exact()
	options := t.Options
	options.Draws = 0
	undrawn, err := runTrial(ctx, &exact, options)
	if err != nil {
		return nil, err
	}
	return undrawn.verdict.Rows, nil
}

// bootstrap plans the trial's draws, and tells how long they should take.
func (t *trial) bootstrap() (m gof.MonteCarlo, err error) {
	tests, cost, err := t.tests()
	if err != nil {
		return m, err
	}
	t.Draws = min(t.Draws, cmp.Or(t.null.Describe().Draws, t.Draws))
	m = gof.MonteCarlo{Null: t.null, Tests: tests, Draws: t.Draws}
	if m.Workers, err = t.workersFor(cost, float64(machine.Memory())); err != nil {
		return m, err
	}
	if !t.AllDraws {
		m.Thrift = calibration.Thrift{Alpha: t.Alpha, Seconds: cost.Seconds}
	}
	if t.Progress != nil {
		m.Progress = t.reportDraw
	}
	if t.Forecast != nil && t.Draws > 0 {
		each := cost.Seconds / float64(m.Workers)
		t.Forecast(cost.SetupSeconds+each*float64(min(t.Draws, m.Thrift.FirstLook())), cost.SetupSeconds+each*float64(t.Draws))
	}
	return m, nil
}

func (t *trial) reportDraw(done, total int) {
	step := fmt.Sprintf("draw %d of %d", done, total)
	blocks := t.null.Describe().Blocks.Max
	if blocks > 0 {
		step += " with " + prose.Count(blocks, "block")
	}
	t.Progress(float64(done)/float64(total), step)
}

// row returns the row of that name, or nil.
func (t *trial) row(name string) *gof.VerdictRow {
	k := slices.IndexFunc(t.verdict.Rows, func(row gof.VerdictRow) bool { return row.Name == name })
	if k < 0 {
		return nil
	}
	return &t.verdict.Rows[k]
}

// tests returns the tests to run, and the cost of a draw.
func (t *trial) tests() (tests []gof.Test, cost sampler.Cost, err error) {
	statistics, err := t.statistics()
	if err != nil {
		return nil, cost, err
	}
	outline, err := t.null.Check(t.setting.Setup())
	if err != nil {
		return nil, cost, err
	}
	cost = outline.Cost.Plus(sampler.Estimate(t.setting.H0, true))
	for _, s := range statistics {
		test := gof.Uncalibrated(s, t.null)
		needs, err := test.Check(nil, t.setting.H0)
		if err != nil {
			return nil, cost, fmt.Errorf("test %s: %w", s.Describe().Name, err)
		}
		tests, cost = append(tests, test), cost.Plus(needs.Cost).Minus(outline.Cost) // they share one fit
	}
	return tests, cost, nil
}

// statistics returns the built-in ones that were chosen, and then the user's own.
func (t *trial) statistics() ([]statistic.Statistic, error) {
	names := t.Tests
	if len(names)+len(t.Statistics) == 0 {
		names = gof.Suited(t.setting.H0, t.null)
	}
	if slices.Contains(names, gof.VerdictTest) {
		return nil, errors.New("the test verdict is for studies: here every run gives one, over the tests chosen")
	}
	if len(t.Terms) > 0 {
		names = append(slices.Clip(names), "score")
	}
	options := statistic.Options{Motifs: t.Motifs, Terms: t.Terms, Graph: t.net.Graph.Space().Kind, Null: t.null.Describe(), Network: t.net}
	if t.Motifs != nil && !slices.ContainsFunc(names, func(name string) bool { return options.For(name).Motifs != nil }) {
		return nil, fmt.Errorf("motifs were chosen, but the test motif is not among %v", names)
	}
	var chosen []statistic.Statistic
	for k, name := range names {
		if slices.Contains(names[:k], name) {
			continue
		}
		s, err := statistic.New(name, options.For(name))
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, s)
	}
	return append(chosen, t.Statistics...), nil
}

// workersFor returns how many workers fit in memory, beside the one that judges the network itself.
func (t *trial) workersFor(cost sampler.Cost, memory float64) (int, error) {
	workers := cmp.Or(t.Workers, machine.Workers())
	if memory == 0 || cost.WorkerBytes == 0 {
		return workers, nil
	}
	least := float64(1 + min(1, t.Draws))
	room := (memory - cost.SharedBytes) / cost.WorkerBytes
	if room < least {
		return 0, fmt.Errorf("these tests need about %.1f GiB, and this machine has %.1f; choose fewer tests, such as degree alone",
			(cost.SharedBytes+least*cost.WorkerBytes)/(1<<30), memory/(1<<30))
	}
	return int(max(1, min(float64(workers), room-1))), nil
}
