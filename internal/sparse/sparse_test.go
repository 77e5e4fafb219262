package sparse

import (
	"math/rand/v2"
	"testing"

	"simstudy/internal/testkit"
)

func TestProductsEqualThoseOfTheDenseMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var m Matrix
	for _, n := range []int{40, 2, 17} {
		g := testkit.Graph(n, func(i, _ int) bool { return random.IntN(n) < i/2 })
		x, labels, got := make([]float64, n), make([]int32, n), make([]float64, n)
		for i := range x {
			x[i], labels[i] = random.Float64(), random.Int32N(2)
		}
		m.Set(g)
		for _, weights := range [][]float64{{1, 1, 1, 1}, {2, 3, 3, 5}} {
			if weights[0] != 1 {
				m.WeighByBlocks(labels, weights, 2)
			}
			want := make([]float64, n)
			for _, e := range g.Edges() {
				weight := weights[2*labels[e.From]+labels[e.To]]
				want[e.From] += weight * x[e.To]
				want[e.To] += weight * x[e.From]
			}
			m.Multiply(got, x)
			for i := range got {
				testkit.Close(t, "an entry", got[i], want[i], 1e-14)
			}
		}
	}
}
