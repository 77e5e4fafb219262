package gof_test

import (
	"context"
	"fmt"
	"log"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/stream"
)

// A ring in which each node meets its six nearest is no Erdős–Rényi graph.
func ExampleMonteCarlo() {
	const n = 40
	var edges []network.Edge
	for i := range int32(n) {
		for step := range int32(3) {
			edges = append(edges, network.Edge{From: i, To: (i + step + 1) % n})
		}
	}
	ring := network.New(n, edges)
	h0, err := model.ER{P: ring.Density()}.New(n)
	if err != nil {
		log.Fatal(err)
	}
	bootstrap := gof.MonteCarlo{Fit: gof.Fit{Method: "er"}, Draws: 199}
	for _, name := range gof.SuitedTests(h0, bootstrap.Fit) {
		test, err := gof.New(gof.Options{Test: name, Fit: bootstrap.Fit})
		if err != nil {
			log.Fatal(err)
		}
		bootstrap.Tests = append(bootstrap.Tests, test)
	}
	verdict, err := bootstrap.Run(context.Background(), &gof.Setting{H0: h0}, &sampler.Draw{Key: stream.New(1, "ring"), Graph: ring})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("p = %g after %d draws\n", verdict.P, verdict.Draws)
	// Output: p = 0.005 after 199 draws
}
