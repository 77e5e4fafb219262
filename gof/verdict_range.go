package gof

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/sampler"
)

// DecidingBlocks returns the numbers of blocks, in order, that may decide the
// verdict on a range of them: ICL's choice, and all above it. ICL overlooks weak
// blocks that the tests notice, and with many blocks it overlooks several.
func (f Fit) DecidingBlocks(chosen int) []int {
	var blocks []int
	for k := chosen; k <= f.MaxBlocks; k++ {
		blocks = append(blocks, k)
	}
	return blocks
}

// WithBlocks returns the fit of exactly k blocks.
func (f Fit) WithBlocks(k int) Fit { return Fit{f.Method, k, k} }

// LargestP tests a null that holds if any of its cases does. It finds the p-value
// of each case in turn, stops at the first above level, and returns the case
// with the largest. That is the first, if none has a p-value.
func LargestP(cases int, level float64, pValue func(i int) (float64, error)) (deciding int, err error) {
	largest := 0.0
	for i := 0; i < cases && largest <= level; i++ {
		p, err := pValue(i)
		if err != nil {
			return 0, err
		}
		if p > largest {
			deciding, largest = i, p
		}
	}
	return deciding, nil
}

// studyLevel is the largest alpha at which a study's verdict on a range decides
// as that of one network does. Saved p-values must serve every alpha.
const studyLevel = 0.2

// rangeVerdict is the verdict on "some block model with a number of blocks in this range".
type rangeVerdict struct {
	*calibrated         // of the range; it only describes the test
	options     Options // of the verdict on one number of blocks, but for that number
}

func (t *rangeVerdict) Key() string { return "range/1 " + t.calibrated.Key() }

func (t *rangeVerdict) withBlocks(k int) (Test, error) {
	o := t.options
	o.Fit = o.Fit.WithBlocks(k)
	return newVerdict(o)
}

// Check supposes that ICL chooses the fewest blocks, and that each further number is needed half as often.
func (t *rangeVerdict) Check(truth, h0 model.Model) (Needs, error) {
	needs, err := fitMethods[t.fit.Method].check(t.fit, truth, h0)
	if err != nil {
		return Needs{}, err
	}
	for i, k := range t.fit.DecidingBlocks(t.fit.MinBlocks) {
		test, err := t.withBlocks(k)
		if err != nil {
			return Needs{}, err
		}
		more, err := test.Check(truth, h0)
		if err != nil {
			return Needs{}, err
		}
		more.Seconds, more.SetupSeconds = math.Ldexp(more.Seconds, -i), math.Ldexp(more.SetupSeconds, -i)
		needs.Cost = needs.Plus(more.Cost)
	}
	return needs, nil
}

func (t *rangeVerdict) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	nulls, err := s.nulls(ctx, fitMethods[t.fit.Method], t.fit)
	if err != nil {
		return nil, err
	}
	p := &preparedRange{fit: t.fit, nulls: nulls, byBlocks: map[int]Prepared{}}
	for k := t.fit.MinBlocks; k <= t.fit.MaxBlocks; k++ {
		test, err := t.withBlocks(k)
		if err != nil {
			return nil, err
		}
		if p.byBlocks[k], err = test.Prepare(ctx, s); err != nil {
			return nil, err
		}
	}
	return p, nil
}

type preparedRange struct {
	fit      Fit
	nulls    *nullSource // of the whole range
	byBlocks map[int]Prepared
}

func (p *preparedRange) Theory() []Theory { return p.byBlocks[p.fit.MinBlocks].Theory() }

func (p *preparedRange) NewEvaluator() Evaluator {
	choose, evaluators := p.nulls.fitter(), map[int]Evaluator{}
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		chosen, err := choose(ctx, d)
		if err != nil {
			return err
		}
		if chosen.Reason != "" {
			results[0] = Undefined(chosen.Reason)
			return nil
		}
		blocks := p.fit.DecidingBlocks(chosen.Blocks)
		tried := make([]Result, len(blocks))
		deciding, err := LargestP(len(blocks), studyLevel, func(i int) (float64, error) {
			if evaluators[blocks[i]] == nil {
				evaluators[blocks[i]] = p.byBlocks[blocks[i]].NewEvaluator()
			}
			err := evaluators[blocks[i]](ctx, d, tried[i:i+1])
			return tried[i].P, err
		})
		results[0] = tried[deciding]
		results[0].Blocks, results[0].Accuracy = chosen.Blocks, chosen.Accuracy
		return err
	}
}
