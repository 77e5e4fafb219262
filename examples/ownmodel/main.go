// Ownmodel tries a model that simstudy does not have, in a study and on a network.
// It uses only the public API, so it can be copied into a module of your own.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/power"
	"simstudy/statistic"
	"simstudy/verdict"
)

// cliques puts each node in one of some groups at random, and links the members of each.
type cliques struct{ nodes, groups int }

func (m cliques) N() int           { return m.nodes }
func (m cliques) Density() float64 { return 1 / float64(m.groups) }
func (m cliques) Form() model.Form { return model.Form{Draw: m.draw} }

// Key names saved work: change it whenever the law changes.
func (m cliques) Key() string { return fmt.Sprintf("cliques/1 n=%d groups=%d", m.nodes, m.groups) }

func (m cliques) draw(_ context.Context, random *rand.Rand, sample *model.Sample) error {
	members := make([][]int32, m.groups)
	for node := range int32(m.nodes) {
		group := random.IntN(m.groups)
		for _, other := range members[group] {
			sample.Edges = append(sample.Edges, network.Edge{From: node, To: other})
		}
		members[group] = append(members[group], node)
	}
	return nil
}

func inStudy(ctx context.Context) error {
	h0, h0Err := model.ER{P: 1.0 / 200}.New(100)
	test, testErr := gof.New(gof.Options{Test: "motif", Motifs: []string{"triangle"}, Calibration: gof.SizeAdjusted})
	if err := errors.Join(h0Err, testErr); err != nil {
		return err
	}
	study := power.Study{Replicates: 1000, Cells: []power.Cell{{Truth: cliques{100, 200}, H0: h0, Tests: []gof.Test{test}}}}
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
	// The built-in statistics need the probability of each pair, which this model does not give.
	largest := statistic.Func("largest degree", func(g *network.Graph, _ *null.Fit) float64 { return float64(slices.Max(g.Degrees())) })
	h0 := null.Specified{Model: cliques{net.Graph.N(), 7}}
	result, err := verdict.Test(ctx, net, verdict.Options{Null: h0, Statistics: []statistic.Statistic{largest}, Draws: 999})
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
