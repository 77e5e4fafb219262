package power_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/power"
	"simstudy/sampler"
)

// edgeCount is a test of one's own: are there more edges than h0 expects?
type edgeCount struct{ null gof.Moments }

func (edgeCount) Rows() []string { return []string{"edge-count"} }
func (edgeCount) Key() string    { return "edge-count, version 1" }

func (edgeCount) Check(_, _ model.Model) (gof.Needs, error) { return gof.Needs{}, nil }

func (edgeCount) Prepare(_ context.Context, s *gof.Setting) (gof.Prepared, error) {
	n, p := float64(s.H0.N()), s.H0.Density()
	mean := p * n * (n - 1) / 2
	return edgeCount{gof.Moments{Mean: mean, SD: math.Sqrt(mean * (1 - p))}}, nil
}

func (t edgeCount) Theory() []gof.Theory {
	return []gof.Theory{{Null: t.null, Truth: gof.Unknown(), Law: gof.Normal, Tail: gof.Upper}}
}

func (t edgeCount) NewEvaluator() gof.Evaluator {
	return func(_ context.Context, d *sampler.Draw, results []gof.Result) error {
		results[0] = gof.Standardised(float64(d.Graph.EdgeCount()), t.null)
		return nil
	}
}

// A study of a new statistic beside a built-in one, without a design file or a folder.
func ExampleStudy_Run() {
	degree, err := gof.New(gof.Options{Test: "degree"})
	if err != nil {
		log.Fatal(err)
	}
	h0, err := model.ER{P: 0.1}.New(50)
	if err != nil {
		log.Fatal(err)
	}
	study := power.Study{Seed: 1, Replicates: 10_000, Axes: []string{"p"}}
	for _, p := range []float64{0.11, 0.15} {
		truth, err := model.ER{P: p}.New(50)
		if err != nil {
			log.Fatal(err)
		}
		study.Cells = append(study.Cells, power.Cell{Values: []float64{p}, Truth: truth, H0: h0, Tests: []gof.Test{edgeCount{}, degree}})
	}

	tables, err := study.Run(context.Background(), power.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range tables.Summary {
		fmt.Printf("p = %g: %s rejects %.1f\n", s.Values[0], s.Test, s.Power)
	}
	// Output:
	// p = 0.11: edge-count rejects 0.3
	// p = 0.11: degree rejects 0.2
	// p = 0.15: edge-count rejects 1.0
	// p = 0.15: degree rejects 1.0
}
