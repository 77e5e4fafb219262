package verdict

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"simstudy/gof"
	"simstudy/internal/machine"
	"simstudy/internal/prose"
	"simstudy/sampler"
	"simstudy/statistic"
)

// trial is one network's test against one null, without a range of blocks.
type trial struct {
	Options
	*observation
	verdict *gof.Verdict
}

// runTrial tests an observation.
func runTrial(ctx context.Context, o *observation, options Options) (*trial, error) {
	t := &trial{Options: options, observation: o}
	tests, cost, err := t.tests()
	if err != nil {
		return nil, err
	}
	workers, err := t.workersFor(cost, float64(machine.Memory()))
	if err != nil {
		return nil, err
	}
	m := gof.MonteCarlo{Null: o.null, Tests: tests, Draws: t.Draws, Workers: workers}
	if t.Progress != nil {
		m.Progress = t.reportDraw
	}
	t.verdict, err = m.Run(ctx, o.setting, o.draw)
	return t, err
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

// tests returns the tests to run, and their cost.
func (t *trial) tests() (tests []gof.Test, cost sampler.Cost, err error) {
	statistics, err := t.statistics()
	if err != nil {
		return nil, cost, err
	}
	for _, s := range statistics {
		test := gof.Uncalibrated(s, t.null)
		needs, err := test.Check(nil, t.setting.H0)
		if err != nil {
			return nil, cost, fmt.Errorf("test %s: %w", s.Describe().Name, err)
		}
		tests, cost = append(tests, test), cost.Plus(needs.Cost)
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
	if t.Motifs != nil && !slices.ContainsFunc(names, statistic.TakesMotifs) {
		return nil, fmt.Errorf("motifs were chosen, but the test motif is not among %v", names)
	}
	var chosen []statistic.Statistic
	for k, name := range names {
		if slices.Contains(names[:k], name) {
			continue
		}
		var options statistic.Options
		if statistic.TakesMotifs(name) {
			options.Motifs = t.Motifs
		}
		s, err := statistic.New(name, options)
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
