// Owntest measures the power of a statistic that simstudy does not have, the
// largest degree, beside that of the built-in degree test. It uses only the
// public API, so it can be copied into a module of your own.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"simstudy/design"
	"simstudy/gof"
	"simstudy/model"
	"simstudy/power"
	"simstudy/sampler"
)

// One node is a hub, whose expected degree is some times that of the others.
const hubs = `
grid:
  n: 200
  times: [2, 2.5, 3]
truth:
  model: sbm
  labels: fixed
  proportions: [1/n, 1 - 1/n]
  probs: [[1, times], [times, 1]]
  density: 0.05
h0: {model: er, p: 0.05}
tests: {test: degree, calibration: size-adjusted}
replicates: 4000
`

// largestDegree is a [gof.Test], and its own [gof.Prepared], as it needs no set-up.
type largestDegree struct{}

func (largestDegree) Rows() []string { return []string{"largest-degree"} }

// Key names saved work: change it whenever the statistic changes.
func (largestDegree) Key() string { return "largest-degree/1" }

// Check asks for degrees alone, which are quicker to draw than Edges.
func (largestDegree) Check(_, _ model.Model) (gof.Needs, error) { return gof.Needs{}, nil }

func (t largestDegree) Prepare(context.Context, *gof.Setting) (gof.Prepared, error) { return t, nil }

// Theory says only that large values count against h0.
func (largestDegree) Theory() []gof.Theory {
	return []gof.Theory{{Null: gof.Unknown(), Truth: gof.Unknown(), Tail: gof.Upper}}
}

func (largestDegree) NewEvaluator() gof.Evaluator {
	return func(_ context.Context, d *sampler.Draw, results []gof.Result) error {
		largest, none := float64(slices.Max(d.Graph.Degrees())), math.NaN()
		results[0] = gof.Result{Statistic: largest, Z: largest, NullMean: none, NullSD: none, P: none, Accuracy: none}
		return nil
	}
}

func main() {
	d, err := design.Parse([]byte(hubs), "hubs.yaml")
	if err != nil {
		log.Fatal(err)
	}
	study, err := d.Study()
	if err != nil {
		log.Fatal(err)
	}
	// The statistic's law is unknown, so its p-values come from simulating h0.
	test, err := gof.Calibrate(largestDegree{}, gof.Options{Calibration: gof.SizeAdjusted})
	if err != nil {
		log.Fatal(err)
	}
	for i := range study.Cells {
		study.Cells[i].Tests = append(study.Cells[i].Tests, test)
	}
	tables, err := study.Run(context.Background(), power.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range tables.Summary {
		fmt.Printf("%-16s %-15s power %.1f\n", power.Label(tables.Axes, row.Values), row.Test, row.Power)
	}
}
