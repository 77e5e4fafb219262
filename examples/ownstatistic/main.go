// Ownstatistic tries a statistic that simstudy does not have, in a study and on a
// network. It uses only the public API, so it can be copied into a module of your own.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/power"
	"simstudy/statistic"
	"simstudy/verdict"
)

// busiest is the largest degree, in units of the mean degree.
var busiest = statistic.Func("busiest", func(g *network.Graph, _ *null.Fit) float64 {
	meanDegree := 2 * float64(g.EdgeCount()) / float64(g.N())
	return float64(slices.Max(g.Degrees())) / meanDegree
})

func inStudy(ctx context.Context) error {
	// One node in 50 has twice the others' chance of each edge.
	truth, truthErr := model.SBM{Proportions: []float64{0.02, 0.98}, Probs: [][]float64{{0.2, 0.1}, {0.1, 0.05}}}.New(200)
	h0, h0Err := model.ER{P: 0.05}.New(200)
	test, testErr := gof.Compose(busiest, null.ER{}, calibration.MonteCarlo{Draws: 99})
	if err := errors.Join(truthErr, h0Err, testErr); err != nil {
		return err
	}
	study := power.Study{Replicates: 200, Cells: []power.Cell{{Truth: truth, H0: h0, Tests: []gof.Test{test}}}}
	tables, err := study.Run(ctx, power.Options{})
	if err != nil {
		return err
	}
	row := tables.Summary[0]
	fmt.Printf("%s: power %.1f, size %.2f\n", row.Test, row.Power, row.Size)
	return nil
}

func onNetwork(ctx context.Context, path string) error {
	net, err := netfile.ReadFile(path, netfile.Options{})
	if err != nil {
		return err
	}
	result, err := verdict.Test(ctx, net, verdict.Options{Null: null.ER{}, Statistics: []statistic.Statistic{busiest}, Draws: 999})
	if err != nil {
		return err
	}
	fmt.Println(result.Sentence)
	return nil
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the file of a network, such as examples/karate/edges.csv")
	}
	if err := errors.Join(inStudy(context.Background()), onNetwork(context.Background(), os.Args[1])); err != nil {
		log.Fatal(err)
	}
}
