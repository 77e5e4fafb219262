package gof

import (
	"cmp"
	"context"
	"math"

	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// DecidingBlocks returns the numbers of blocks, in order, that may decide the
// verdict on a range of them: the null's choice, and those above it within its reach. ICL
// overlooks weak blocks that the tests notice, and with many blocks it overlooks several.
func DecidingBlocks(n null.Description, chosen int) []int {
	var blocks []int
	for k := chosen; k <= min(n.Blocks.Max, chosen+cmp.Or(n.Reach, n.Blocks.Max)); k++ {
		blocks = append(blocks, k)
	}
	return blocks
}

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
	*calibrated // of the range; it only describes the test
	withBlocks  func(k int) Test
}

func (t *rangeVerdict) Key() string { return "range/1 " + t.calibrated.Key() }

// Check supposes that ICL chooses the fewest blocks, and that each further number is needed half as often.
func (t *rangeVerdict) Check(truth, h0 model.Model) (Needs, error) {
	if _, err := t.calibrated.Check(truth, h0); err != nil {
		return Needs{}, err
	}
	outline, err := t.null.Check(&model.Setup{Truth: truth, H0: h0})
	if err != nil {
		return Needs{}, err
	}
	needs, about := fitting(outline), t.null.Describe()
	for i, k := range DecidingBlocks(about, about.Blocks.Min) {
		more, err := t.withBlocks(k).Check(truth, h0)
		if err != nil {
			return Needs{}, err
		}
		more.Seconds, more.SetupSeconds = math.Ldexp(more.Seconds, -i), math.Ldexp(more.SetupSeconds, -i)
		needs = needs.And(more)
	}
	return needs, nil
}

func (t *rangeVerdict) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	nulls, err := s.prepareNull(ctx, t.null)
	if err != nil {
		return nil, err
	}
	p := &preparedRange{Description: t.null.Describe(), nulls: nulls, byBlocks: map[int]Prepared{}}
	for k := p.Blocks.Min; k <= p.Blocks.Max; k++ {
		if p.byBlocks[k], err = t.withBlocks(k).Prepare(ctx, s); err != nil {
			return nil, err
		}
	}
	return p, nil
}

type preparedRange struct {
	null.Description
	nulls    *preparedNull // of the whole range
	byBlocks map[int]Prepared
}

func (p *preparedRange) Theory() []Theory { return p.byBlocks[p.Blocks.Min].Theory() }

func (p *preparedRange) NewEvaluator() Evaluator {
	choose, evaluators := p.nulls.newFitter(), map[int]Evaluator{}
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		chosen, err := choose(ctx, d)
		if err != nil {
			return err
		}
		if chosen.Reason != "" {
			results[0] = Undefined(chosen.Reason)
			return nil
		}
		blocks := DecidingBlocks(p.Description, chosen.Blocks)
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
