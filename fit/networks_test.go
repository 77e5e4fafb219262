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
var blockmodels = []struct {
	name      string
	oneBlock  float64
	maxBlocks int
	best      float64
}{
	{"karate", -229.37, 4, -205.91},
	{"trees", -883.33, 8, -520.66},
	{"fungi", -6312.09, 21, -3066.84},
	{"blogs", -5092.40, 15, -3748.80},
	{"ckm", -1880.62, 5, -1756.60},
	{"faux-dixon", -4335.77, 9, -3990.35},
	{"adhealth67", -5577.24, 11, -5083.63},
	{"rfid", -1882.70, 8, -1465.93},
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

func TestICLIsNoLowerThanThatOfBlockmodels(t *testing.T) {
	for _, peer := range blockmodels {
		fits, err := VEM(t.Context(), realNetwork(t, peer.name), 1, peer.maxBlocks, stream.New(1, "fit"))
		if err != nil {
			t.Fatal(err)
		}
		testkit.Close(t, peer.name+": ICL of one block", fits[0].ICL, peer.oneBlock, -0.005/peer.oneBlock)
		best := Best(fits)
		t.Logf("%s: ICL %.2f at K = %d", peer.name, best.ICL, best.K())
		if best.ICL < peer.best {
			t.Errorf("%s: ICL %.2f is below %.2f", peer.name, best.ICL, peer.best)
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
