// The tag golden leaves out these tests, whose readers take minutes to compile for another processor.

//go:build !golden

package fit

import (
	"testing"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/stream"
)

// blockmodels holds what the R package blockmodels 1.1.5 finds for each real
// network: the ICL of one block, the most blocks it tries, and its best ICL.
// shortfall is how far below that docs/fits.md says that the fits here may be.
var blockmodels = []struct {
	name            string
	oneBlock        float64
	maxBlocks       int
	best, shortfall float64
}{
	{"karate", -229.37, 4, -205.91, 0},
	{"trees", -883.33, 8, -520.66, 0},
	{"fungi", -6312.09, 21, -3066.84, 0},
	{"blogs", -5092.40, 15, -3748.80, 0},
	{"ckm", -1880.62, 5, -1756.60, 0},
	{"faux-dixon", -4335.77, 9, -3990.35, 3},
	{"adhealth67", -5577.24, 11, -5083.63, 19},
	{"rfid", -1882.70, 8, -1465.93, 0},
}

func realNetwork(t testing.TB, name string) *network.Graph {
	t.Helper()
	folder := "networks/" + name
	net, err := netfile.ReadFile(testenv.Shared(t, folder+"/edges.csv"), netfile.Options{Nodes: testenv.Shared(t, folder+"/nodes.csv")})
	if err != nil {
		t.Fatal(err)
	}
	return net.Graph
}

// The ICL of blockmodels averages the log-likelihood over the memberships, so the fits here are scored that way too.
func TestAveragedICLAgainstBlockmodels(t *testing.T) {
	for _, peer := range blockmodels {
		g := realNetwork(t, peer.name)
		oneBlock := MLE(g, make([]int32, g.N()), 1)
		testkit.Close(t, peer.name+": ICL of one block", oneBlock.ICL, peer.oneBlock, -0.005/peer.oneBlock)
		fits, averaged, blocks := []*BlockFit{oneBlock}, oneBlock.ICL, 1
		err := searchBlocks(t.Context(), g, 1, peer.maxBlocks, stream.New(1, "fit"), func(v *variational) {
			fits = append(fits, v.result(g))
			score := v.complete - iclPenalty(g.N(), v.Blocks)
			if score > averaged {
				averaged, blocks = score, v.Blocks
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: ICL %.2f at K = %d, averaged %.2f at K = %d", peer.name, Best(fits).ICL, Best(fits).K(), averaged, blocks)
		if averaged < peer.best-peer.shortfall {
			t.Errorf("%s: the averaged ICL %.2f is more than %g below %.2f", peer.name, averaged, peer.shortfall, peer.best)
		}
	}
}

func BenchmarkVEMOnRealNetworks(b *testing.B) {
	for _, peer := range blockmodels {
		b.Run(peer.name, func(b *testing.B) {
			g := realNetwork(b, peer.name)
			for b.Loop() {
				if _, err := VEM(b.Context(), g, 1, peer.maxBlocks, stream.New(1, "fit")); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
