package verdict

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"simstudy/covariate"
	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/network/netfile"
	"simstudy/null"
)

// twoWays returns a network whose nodes have categories, and the same covariates as a pairs file.
func twoWays(t *testing.T, terms []string) (byNodes, byPairs *netfile.Network) {
	const n = 60
	random := rand.New(rand.NewPCG(1, 2))
	nodes, edges := "id,side,grade", "from,to"
	for i := range n {
		nodes += fmt.Sprintf(";%d,%d,%d", i, i%2, i%3+i/(n-1)*5) // the last node is a type of its own
		for j := range i {
			if random.Float64() < 0.1+0.2*float64((i+j+1)%2) {
				edges += fmt.Sprintf(";%d,%d", i, j)
			}
		}
	}
	byNodes = testnet.Read(t, edges, nodes, "")
	x := testkit.Must(covariate.New(byNodes, terms))
	if x.NodeTypes() == nil {
		t.Fatal("the nodes have no types")
	}
	var pairs strings.Builder
	testkit.NoError(t, netfile.WritePairs(&pairs, byNodes.Nodes, x.Space(), x.Names(), x.Row))
	return byNodes, testnet.Read(t, edges, nodes, pairs.String())
}

func TestTypesAgreeWithVisitingEveryPair(t *testing.T) {
	terms := []string{"same(side)", "absdiff(grade)", "sum(grade)"}
	byNodes, byPairs := twoWays(t, terms)
	got, want := mustTest(t, byNodes, Options{Null: null.Logistic{Terms: terms}}), mustTest(t, byPairs, Options{Null: null.Logistic{}})
	for k, row := range want.Rows {
		testkit.Close(t, row.Test, got.Rows[k].Z, row.Z, 1e-7)
	}
	for k, c := range want.Coefficients {
		testkit.Close(t, c.Name, got.Coefficients[k].Estimate, c.Estimate, 1e-7)
		testkit.Close(t, "the error of "+c.Name, got.Coefficients[k].SE, c.SE, 1e-7)
	}
}
