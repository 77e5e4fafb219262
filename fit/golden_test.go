package fit

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/stream"
)

// Tiny sparse graphs are full of ties, which every processor must break alike.
// If a change moves these labels, raise that fit's version in gof.
func TestGoldenLabels(t *testing.T) {
	for name, want := range map[string]string{"spectral": "3c0511f894eb4df0", "vem": "bfef9e8266b6aabf", "motif": "35b9c9ec92ba3414"} {
		hash := sha256.New()
		for seed := range 3000 {
			p := []float64{0.03, 0.06, 0.12}[seed%3]
			g, _ := planted(10+seed%7, [][]float64{{p}}, seed)
			key, k := stream.New(uint64(seed), name), 2+seed%2
			var f *BlockFit
			if name == "motif" {
				f = testkit.Must(Refine(t.Context(), g, testkit.Must(Spectral(t.Context(), g, k, key)), nil))
			} else {
				f = testkit.Must(clusterings[name](t.Context(), g, k, key))
			}
			fmt.Fprint(hash, f.Labels)
		}
		got := fmt.Sprintf("%x", hash.Sum(nil)[:8])
		if got != want {
			t.Errorf("the labels of %s hash to %s, want %s", name, got, want)
		}
	}
}
