package stream

import (
	"fmt"
	"math"
	"testing"
)

func TestStreamsAreDistinct(t *testing.T) {
	seen := map[uint64]bool{}
	for _, root := range []Key{New(1, "a"), New(1, "b"), New(2, "a")} {
		for r := range uint64(2000) {
			child := root.Child(r)
			for _, key := range []Key{child, child.Child(0), child.Named("fit"), child.Named("tif")} {
				seen[key.At(0)], seen[key.At(1)] = true, true
			}
		}
	}
	want := 3 * 2000 * 4 * 2
	if len(seen) != want {
		t.Errorf("%d of %d words are distinct", len(seen), want)
	}
}

func TestNeighboursAreUncorrelated(t *testing.T) {
	const n = 200_000
	root := New(1, "")
	for name, next := range map[string]func(i uint64) float64{
		"next word":   func(i uint64) float64 { return root.Child(i).Uniform(1) },
		"next stream": func(i uint64) float64 { return root.Child(i + 1).Uniform(0) },
		"child":       func(i uint64) float64 { return root.Child(i).Child(0).Uniform(0) },
	} {
		sum := 0.0
		for i := range uint64(n) {
			sum += 12 * (root.Child(i).Uniform(0) - 0.5) * (next(i) - 0.5)
		}
		z := sum / math.Sqrt(n)
		if math.Abs(z) > 4.5 {
			t.Errorf("the correlation with the %s is %.1f standard errors", name, z)
		}
	}
}

func ExampleKey_Child() {
	study := New(1, "my study")
	fmt.Println(study.Child(7) == New(1, "my study").Child(7), study.Child(7) == study.Child(8))
	// Output: true false
}
