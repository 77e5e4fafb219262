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
	var without sync.Map // the keys of tests that offer no such power, and are not worth setting up again
	err := parallel.Each(limited, p.workersApart(o), len(order), func(_, k int) error {
		i := order[k]
		setting, found := p.setting(&p.Cells[i]), map[string]float64{}
		for _, test := range p.Cells[i].source.Tests {
			if _, skip := without.Load(test.Key()); skip {
				continue
			}
			prepared, err := prepare(limited, test, setting)
			if err != nil {
				return p.cellError(i, err)
			}
			if !slices.ContainsFunc(prepared.Theory(), func(t gof.Theory) bool { return t.NormalPower }) {
				without.Store(test.Key(), true)
			}
			for row, theory := range prepared.Theory() {
				if power := theory.Power(p.Alphas[0]); !math.IsNaN(power) {
					found[test.Rows()[row]] = power
				}
			}
		}
		powers[i] = found
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return powers, err
}
