package power

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"simstudy/gof"
	"simstudy/internal/parallel"
)

// TheoryPowers returns, for each cell, the theoretical power at the first alpha
// of each row that has one. It sets up as many cells as it can in the given
// time, the quickest first, and leaves the others nil.
func (p *Plan) TheoryPowers(ctx context.Context, o Options, limit time.Duration) ([]map[string]float64, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	powers, order := make([]map[string]float64, len(p.Cells)), p.bySetup()
	order = slices.DeleteFunc(order, func(i int) bool { return i >= len(p.Cells) })
	var offers sync.Map // by the key of a test, whether it has such a power
	err := parallel.Each(limited, p.workersApart(o), len(order), func(_, k int) (err error) {
		i := order[k]
		if powers[i], err = p.theoryPowersOf(limited, &p.Cells[i], &offers); err != nil {
			return p.cellError(i, err)
		}
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return powers, err
}

// theoryPowersOf sets up only those of a cell's tests that can tell something new.
func (p *Plan) theoryPowersOf(ctx context.Context, c *PlannedCell, offers *sync.Map) (map[string]float64, error) {
	setting, found := p.setting(c), map[string]float64{}
	for _, test := range c.source.Tests {
		offered, known := offers.Load(test.Key())
		if known && !offered.(bool) {
			continue
		}
		if known && setting.Setup().DrawsH0() && c.Cost.SetupSeconds > quickSetup && len(test.Rows()) == 1 {
			found[test.Rows()[0]] = p.Alphas[0]
			continue
		}
		prepared, err := prepare(ctx, test, setting)
		if err != nil {
			return nil, err
		}
		offers.Store(test.Key(), slices.ContainsFunc(prepared.Theory(), func(t gof.Theory) bool { return t.NormalPower }))
		for row, theory := range prepared.Theory() {
			power := theory.Power(p.Alphas[0])
			if !math.IsNaN(power) {
				found[test.Rows()[row]] = power
			}
		}
	}
	return found, nil
}
