package motif_test

import (
	"context"
	"fmt"
	"log"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
)

// Two cliques have the degrees of an Erdős–Rényi graph, but too many cycles.
func ExampleZ() {
	const n = 12
	var edges []network.Edge
	for i := range int32(n) {
		for j := i % 2; j < i; j += 2 {
			edges = append(edges, network.Edge{From: i, To: j})
		}
	}
	g := network.New(n, edges)
	z, err := motif.Z(context.Background(), g, model.Uniform(n, g.Density()))
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range []motif.Motif{motif.TwoStar, motif.Triangle, motif.FourCycle} {
		fmt.Printf("%s: %.1f\n", m, z[m])
	}
	// Output:
	// two-star: -2.6
	// triangle: 14.6
	// four-cycle: 37.8
}
