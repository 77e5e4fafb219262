package verdict_test

import (
	"context"
	"fmt"
	"log"

	"simstudy/network/netfile"
	"simstudy/verdict"
)

// Does the side that each member took explain the friendships in the karate club?
func Example() {
	net, err := netfile.ReadFile("../examples/karate/edges.csv", netfile.Options{Nodes: "../examples/karate/nodes.csv"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := verdict.Test(context.Background(), net, verdict.Options{
		Null:  verdict.Logistic{Terms: []string{"same(club)"}},
		Tests: []string{"degree"},
		Draws: 999,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Sentence)
	// Output:
	// Rejected at 5% (p = 0.001 from 999 draws): the degrees stray too far (node 34 has 17 against 4.6 expected, node 1 has 16 against 4.6, node 33 has 12 against 4.6).
}
