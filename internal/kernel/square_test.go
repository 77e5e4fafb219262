package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func normals(rng *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return x
}

func TestGramIsOneChainAtEveryLevel(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	var gram Gram
	for _, n := range []int{259, 1, 2, 7, 24, 25, 96, 97, 131} {
		a := normals(rng, n*n)
		for i := range n {
			for j := range i {
				a[j*n+i] = a[i*n+j]
			}
			a[i*n+i] = 0
		}
		var want []float64
		for i := range n {
			for j := range i {
				sum := 0.0
				for k := range n {
					sum = math.FMA(a[i*n+k], a[j*n+k], sum)
				}
				want = append(want, sum)
			}
		}
		sameAtEveryLevel(t, "Gram", func() any {
			gram.Resize(n)
			for i := range n {
				gram.SetLower(i, a[i*n:][:i])
			}
			var got []float64
			row := make([]float64, n)
			for i := range n {
				gram.Row(i, row)
				if !slices.Equal(row, a[i*n:][:n]) {
					t.Fatalf("%v, n = %d: row %d does not read back", Level, n, i)
				}
				if i%GramStrip == 0 {
					gram.Multiply(i)
				}
				got = append(got, gram.Product(i)...)
			}
			for k := range want {
				if got[k] != want[k] {
					t.Fatalf("%v, n = %d: entry %d is %v, want %v", Level, n, k, got[k], want[k])
				}
			}
			return bitsOf(got...)
		})
	}
}

func TestRowTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for n := range 140 {
		entries, squares, totals := normals(rng, n), normals(rng, n), normals(rng, n)
		sameAtEveryLevel(t, "PairSums", func() any {
			var sums PairSums
			sums.Add(entries, squares, totals, 0.3)
			sums.Add(squares, totals, entries, -7)
			return bitsOf(sums.Totals())
		})
		sameAtEveryLevel(t, "Stars", func() any { return Stars(entries) })
		edges := []uint64{rng.Uint64(), rng.Uint64(), rng.Uint64()}
		sameAtEveryLevel(t, "Residuals", func() any {
			row := slices.Clone(entries)
			Residuals(row, edges)
			return bitsOf(row...)
		})
		terms := BlockTerms{[64]float64(normals(rng, 64)), [64]float64(normals(rng, 64)), [64]float64(normals(rng, 64))}
		shift := normals(rng, n+1)
		var common, labels [64]int32
		for j := range labels {
			common[j], labels[j] = rng.Int32N(1000), rng.Int32N(int32(len(shift)))
		}
		sameAtEveryLevel(t, "Centred", func() any {
			var c Centred
			c.Set(&terms, edges[0], &common, &labels, shift)
			return c
		})
	}
}

func TestOverlapsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for words := 1; words < 40; words++ {
		stride := words + words%3
		matrix := make([]uint64, 64*stride)
		for k := range matrix {
			matrix[k] = rng.Uint64()
			if k/stride%2 == 0 {
				matrix[k] = math.MaxUint64 // the counts that overflow first
			}
		}
		sameAtEveryLevel(t, "Overlaps", func() any {
			var overlaps Overlaps
			overlaps.Resize(words)
			for k := range 64 * words {
				overlaps.SetWord(k%64, k/64, matrix[k%64*stride+k/64])
			}
			var counts [OverlapRows][64]int32
			overlaps.Count(&counts, matrix, stride)
			if int(counts[2][62]) != 64*words {
				t.Fatalf("%v: full rows of %d words share %d bits", Level, words, counts[2][62])
			}
			return counts
		})
	}
}
