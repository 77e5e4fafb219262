// Ownnull tries a null that simstudy does not have, in a study and on a network.
// It uses only the public API, so it can be copied into a module of your own.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"simstudy/calibration"
	"simstudy/fit"
	"simstudy/gof"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/statistic"
	"simstudy/verdict"
)

// leader is the null in which the first node has one chance of each edge, and all others another.
type leader struct{}

// Describe names saved work: raise the version whenever the fit changes.
func (leader) Describe() null.Description { return null.Description{Name: "leader", Version: 1} }

func (leader) Check(*model.Setup) (null.Outline, error) {
	return null.Outline{Probabilities: true}, nil
}

func (leader) Prepare(context.Context, *model.Setup) (null.Prepared, error) {
	return null.Fitter(func(_ context.Context, d *sampler.Draw) (*null.Fit, error) {
		labels := make([]int32, d.Graph.N())
		labels[0] = 1
		return &null.Fit{Probabilities: &fit.MLE(d.Graph, labels, 2).Blocks}, nil
	}), nil
}

func inStudy(ctx context.Context) error {
	truth, truthErr := model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.3, 0.15}, {0.15, 0.1}}}.New(50)
	h0, h0Err := model.ER{P: 0.15}.New(50)
	degree, statisticErr := statistic.New("degree", statistic.Options{})
	if err := errors.Join(truthErr, h0Err, statisticErr); err != nil {
		return err
	}
	test, err := gof.Compose(degree, leader{}, calibration.MonteCarlo{Draws: 99})
	if err != nil {
		return err
	}
	study := power.Study{Replicates: 400, Cells: []power.Cell{{Truth: truth, H0: h0, Tests: []gof.Test{test}}}}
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
	result, err := verdict.Test(ctx, net, verdict.Options{Null: leader{}, Draws: 999})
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
