package power

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"simstudy/internal/kernel"
	"simstudy/internal/parallel"
)

// Estimate is what a study will take from start to finish. Under a precision it
// supposes the worst, a power of ½ in every cell.
type Estimate struct {
	Replicates  int       // in each cell
	CellSeconds []float64 // of one core
	Seconds     float64   // of all the workers, side by side
	Bytes       float64   // the cells' peak memory
}

// Estimate scales the plan's fixed costs by timing a few cells on this machine,
// which takes a few seconds at most.
func (p *Plan) Estimate(ctx context.Context, o Options) (Estimate, error) {
	e := Estimate{Replicates: p.ceiling(), CellSeconds: make([]float64, p.cellCount())}
	workers, total := float64(o.workers()), 0.0
	var shared []float64
	for i, c := range p.AllCells() {
		e.CellSeconds[i] = c.Cost.SetupSeconds + float64(e.Replicates)*c.Cost.Seconds
		total += e.CellSeconds[i]
		e.Bytes = max(e.Bytes, c.Cost.SharedBytes+workers*c.Cost.WorkerBytes)
		shared = append(shared, c.Cost.SharedBytes+c.Cost.WorkerBytes)
	}
	slices.Sort(shared)
	together := 0.0
	for _, bytes := range shared[max(0, len(shared)-o.workers()):] {
		together += bytes
	}
	e.Bytes = max(e.Bytes, together, p.SummaryBytes())
	if o.Memory > 0 {
		e.Bytes = min(e.Bytes, o.Memory)
	}
	pace, err := p.pace(ctx, o, e.CellSeconds)
	for i := range e.CellSeconds {
		e.CellSeconds[i] *= pace
		setup := pace * p.cell(i).Cost.SetupSeconds // which one worker does alone
		e.Seconds = max(e.Seconds, setup+(e.CellSeconds[i]-setup)/workers)
	}
	e.Seconds = max(e.Seconds, pace*total/workers)
	return e, err
}

// The bounds on timing cells.
const (
	trialCells = 6
	trialTime  = 15 * time.Millisecond // of replicates, in each
	trialLimit = 2 * time.Second       // in all

	quickSetup = 0.1 // seconds, by formula
)

// pickTrials picks cells in proportion to their predicted time, and returns how often each was picked.
// It passes over those that are slow to set up, unless all are.
func (p *Plan) pickTrials(seconds []float64) map[int]float64 {
	limit := max(quickSetup, p.cell(p.bySetup()[0]).Cost.SetupSeconds)
	weights := make([]float64, len(seconds))
	for i := range weights {
		weights[i] = seconds[i] * kernel.Indicator(p.cell(i).Cost.SetupSeconds <= limit)
	}
	floats.CumSum(weights, weights)
	picks := map[int]float64{}
	for pick := range trialCells {
		cell, _ := slices.BinarySearch(weights, weights[len(weights)-1]*(float64(pick)+0.5)/trialCells)
		picks[cell]++
	}
	return picks
}

// pace returns the ratio of measured to predicted time, averaged over a few cells.
func (p *Plan) pace(ctx context.Context, o Options, seconds []float64) (float64, error) {
	picks := p.pickTrials(seconds)
	limited, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	picked := slices.DeleteFunc(p.bySetup(), func(i int) bool { return picks[i] == 0 })
	measured := make([]float64, len(picked))
	err := parallel.Each(limited, p.workersApart(o), len(picked), func(_, k int) (err error) {
		if measured[k], err = p.trial(limited, p.cell(picked[k])); err != nil {
			return p.cellError(picked[k], err)
		}
		return nil
	})
	if err != nil && (!errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil) {
		return 0, err
	}
	sum, weight := 0.0, 0.0
	for k, i := range picked {
		if measured[k] > 0 {
			sum, weight = sum+picks[i]*measured[k]/seconds[i], weight+picks[i]
		}
	}
	if weight == 0 {
		return 1, nil
	}
	return sum / weight, nil
}

// bySetup lists the cells' indices, the quickest to set up first.
func (p *Plan) bySetup() []int {
	order := make([]int, p.cellCount())
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(p.cell(a).Cost.SetupSeconds, p.cell(b).Cost.SetupSeconds)
	})
	return order
}

// trial times a cell's set-up and first replicates, and returns the seconds that all would take.
func (p *Plan) trial(ctx context.Context, c *PlannedCell) (float64, error) {
	start := time.Now()
	s, err := p.setUp(ctx, c, func(int) bool { return true })
	if err != nil {
		return 0, err
	}
	work := span{Range: Range{0, 1}}
	for test := range c.Tests {
		work.tests = append(work.tests, test)
	}
	var b simulator
	var each float64 // seconds for a replicate, in the last and longest batch
	for sampling := time.Now(); work.From < p.ceiling(); {
		batchStart := time.Now()
		count, err := b.compute(ctx, s, work, trialLimit/trialCells)
		if err != nil {
			return 0, err
		}
		each = time.Since(batchStart).Seconds() / float64(count)
		work.From += count
		work.To = min(work.From+min(samplerGroup*count, blockSize), p.ceiling())
		if work.From == 1 && c.Cost.SetupSeconds > c.Cost.Seconds {
			continue // a test may leave its set-up to the first replicate
		}
		if time.Since(sampling) > trialTime && (count > 1 || time.Since(sampling) > trialLimit/trialCells) {
			break
		}
	}
	keeping := cellSeconds + float64(p.ceiling()*len(c.Rows()))*resultSeconds
	return time.Since(start).Seconds() + float64(p.ceiling()-work.From)*each + keeping, nil
}
