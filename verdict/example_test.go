package verdict_test

import (
	"context"
	"fmt"
	"log"

	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/verdict"
)

// Does the side that each member took explain the friendships in the karate club?
func Example() {
	net, err := netfile.ReadFile("../examples/karate/edges.csv", netfile.Options{Nodes: "../examples/karate/nodes.csv"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := verdict.Test(context.Background(), net, verdict.Options{
		Null:  null.Logistic{Terms: []string{"same(club)"}},
		Tests: []string{"degree"},
		Draws: 999,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Sentence)
	// Output:
	// Rejected at 5% (p = 0.001 from 999 draws): the degrees stray too far (mean squared gap 14.6 against 3.59 expected), above all at node 34 (17 against 4.6) and node 1 (16 against 4.6).
}
