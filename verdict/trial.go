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
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// trial is one network's test against one null, without a range of blocks.
type trial struct {
	Options
	*hypothesis
	net     *netfile.Network
	verdict *gof.Verdict
}

// runTrial tests a network against the null of the options.
func runTrial(ctx context.Context, net *netfile.Network, options Options) (*trial, error) {
	h, key, err := pose(net, options.Null, options.Seed)
	if err != nil {
		return nil, err
	}
	t := &trial{Options: options, hypothesis: h, net: net}
	tests, cost, err := t.tests(h.method)
	if err != nil {
		return nil, err
	}
	workers, err := t.workersFor(cost, float64(machine.Memory()))
	if err != nil {
		return nil, err
	}
	m := gof.MonteCarlo{Fit: h.method, Tests: tests, Draws: t.Draws, Workers: workers}
	if t.Progress != nil {
		m.Progress = t.reportDraw
	}
	t.verdict, err = m.Run(ctx, &gof.Setting{Seed: t.Seed, H0: h.h0}, &sampler.Draw{Key: key, Graph: net.Graph, Labels: h.labels})
	return t, err
}

func (t *trial) reportDraw(done, total int) {
	step := fmt.Sprintf("draw %d of %d", done, total)
	if t.method.MaxBlocks > 0 {
		step += " with " + prose.Count(t.method.MaxBlocks, "block")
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
