package fit_test

import (
	"context"
	"fmt"
	"log"

	"simstudy/fit"
	"simstudy/network"
	"simstudy/stream"
)

// Two cliques of six nodes, joined by one edge.
func ExampleVEM() {
	edges := []network.Edge{{From: 0, To: 6}}
	for i := range int32(12) {
		for j := i / 6 * 6; j < i; j++ {
			edges = append(edges, network.Edge{From: i, To: j})
		}
	}
	fits, err := fit.VEM(context.Background(), network.New(12, edges), 1, 4, stream.New(1, "example"))
	if err != nil {
		log.Fatal(err)
	}
	best := fit.Best(fits)
	fmt.Println(best.Labels)
	fmt.Printf("%.3f\n", best.Probs)
	// Output:
	// [0 0 0 0 0 0 1 1 1 1 1 1]
	// [[1.000 0.028] [0.028 1.000]]
}
