package fit

import (
	"math"
	"slices"
)

// Accuracy returns the share of the nodes whose label is right, under the
// one-to-one matching of fitted to true blocks that makes it largest. Blocks
// are numbered from 0, and the two labellings may have different numbers of them.
func Accuracy(truth, labels []int32) float64 {
	if len(truth) == 0 {
		return 1
	}
	overlap := squareMatrix(1 + int(max(slices.Max(truth), slices.Max(labels))))
	for i, block := range truth {
		overlap[block][labels[i]]++
	}
	right := 0.0
	for column, row := range bestMatching(overlap) {
		right += overlap[row][column]
	}
	return right / float64(len(truth))
}

// bestMatching returns the row for each column that maximises the total gain,
// by the Hungarian method in O(k³) time: rows join one at a time, along the
// cheapest path of reassignments that ends in a free column.
func bestMatching(gain [][]float64) []int {
	const free = -1
	k := len(gain)
	rowOf := slices.Repeat([]int{free}, k+1) // column k holds the joining row
	rowPrice, columnPrice := make([]float64, k), make([]float64, k+1)
	for joining := range k {
		distance := slices.Repeat([]float64{math.Inf(1)}, k+1)
		reached, from := make([]bool, k+1), make([]int, k)
		column := k
		for rowOf[k] = joining; rowOf[column] != free; {
			reached[column] = true
			row, nearest := rowOf[column], k
			for c := range k {
				if reached[c] {
					continue
				}
				cost := -gain[row][c] - rowPrice[row] - columnPrice[c]
				if cost < distance[c] {
					distance[c], from[c] = cost, column
				}
				if distance[c] < distance[nearest] {
					nearest = c
				}
			}
			step := distance[nearest]
			for c := range k + 1 {
				if reached[c] {
					rowPrice[rowOf[c]] += step
					columnPrice[c] -= step
				} else {
					distance[c] -= step
				}
			}
			column = nearest
		}
		for ; column != k; column = from[column] {
			rowOf[column] = rowOf[from[column]]
		}
	}
	return rowOf[:k]
}
