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
)

// trial is the work of one call of [Test].
type trial struct {
	Options
	*hypothesis
	draw sampler.Draw
}

// tests returns the tests to run with a fit, and their cost.
func (t *trial) tests(method gof.Fit) (tests []gof.Test, cost sampler.Cost, err error) {
	names := t.Tests
	if len(names) == 0 {
		names = gof.SuitedTests(t.h0, method)
	}
	if slices.Contains(names, "verdict") {
		return nil, cost, errors.New("the test verdict is for studies: here every run gives one, over the tests chosen")
	}
	if t.Motifs != nil && !slices.Contains(names, "motif") {
		return nil, cost, fmt.Errorf("motifs were chosen, but the test motif is not among %v", names)
	}
	for k, name := range names {
		if slices.Contains(names[:k], name) {
			continue
		}
		options := gof.Options{Test: name, Fit: method}
		if name == "motif" {
			options.Motifs = t.Motifs
		}
		var needs gof.Needs
		test, err := gof.New(options)
		if err == nil {
			needs, err = test.Check(nil, t.h0)
		}
		if err != nil {
			return nil, cost, fmt.Errorf("test %s: %w", name, err)
		}
		tests, cost = append(tests, test), cost.Plus(needs.Cost)
	}
	return tests, cost, nil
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

// run does one bootstrap, which takes the progress from one share to another.
func (t *trial) run(ctx context.Context, method gof.Fit, from, to float64) (*gof.Verdict, error) {
	tests, cost, err := t.tests(method)
	if err != nil {
		return nil, err
	}
	workers, err := t.workersFor(cost, float64(machine.Memory()))
	if err != nil {
		return nil, err
	}
	m := gof.MonteCarlo{Fit: method, Tests: tests, Draws: t.Draws, Workers: workers}
	if t.Progress != nil {
		suffix := ""
		if method != t.method {
			suffix = " with " + prose.Count(method.MaxBlocks, "block")
		}
		m.Progress = func(done, total int) {
			t.Progress(from+(to-from)*float64(done)/float64(total), fmt.Sprintf("draw %d of %d%s", done, total, suffix))
		}
	}
	draw := t.draw
	return m.Run(ctx, &gof.Setting{Seed: t.Seed, H0: t.h0}, &draw)
}

// runRange adds the rows of each number of blocks, and returns the verdict of ICL's choice.
func (t *trial) runRange(ctx context.Context, r *Result) (chosen *gof.Verdict, err error) {
	fitted, err := t.estimate(ctx, t.draw.Key)
	if err != nil {
		return nil, err
	}
	methods, work := make([]gof.Fit, len(fitted.Tried)), []float64{0}
	for k, f := range fitted.Tried {
		if methods[k] = t.method; f != fitted.Blocks {
			methods[k].MinBlocks, methods[k].MaxBlocks = f.K(), f.K()
		}
		_, cost, err := t.tests(methods[k])
		if err != nil {
			return nil, err
		}
		work = append(work, work[k]+cost.Seconds)
	}
	total := work[len(methods)]
	for k, f := range fitted.Tried {
		v, err := t.run(ctx, methods[k], work[k]/total, work[k+1]/total)
		if err != nil {
			return nil, err
		}
		if f == fitted.Blocks {
			chosen = v
		}
		r.addRows(v, f.K())
		r.Candidates = append(r.Candidates, Candidate{Blocks: f.K(), ICL: f.ICL, P: v.P, Draws: v.Draws})
	}
	return chosen, nil
}
