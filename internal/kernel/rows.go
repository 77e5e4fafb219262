package kernel

import "math"

// These loops run along the rows of a graph's residuals, Y − p, and of their square.

// nibbleNumbers holds the bits of each nibble, lowest first.
var nibbleNumbers = func() (table [16][4]float64) {
	for k := range 64 {
		table[k/4][k%4] = float64(k / 4 >> (k % 4) & 1)
	}
	return table
}()

// bitNumbers turns a bit into a number without a conversion or a branch.
var bitNumbers = [2]float64{0, 1}

// Residuals replaces each probability of a row by the bit of edges less it.
func Residuals(row []float64, edges []uint64) {
	words := avx2Part(len(row)) / 64
	if words > 0 {
		residualsAVX2(&row[0], &edges[:words][0], &nibbleNumbers[0][0], words)
	}
	for j := 64 * words; j < len(row); j++ {
		row[j] = bitNumbers[edges[j>>6]>>(j&63)&1] - row[j]
	}
}

// BlockTerms describes 64 columns for all the rows of one block.
type BlockTerms struct {
	Probs  [64]float64
	Always [64]float64 // a term of the square
	OnEdge [64]float64 // another, for pairs that are edges
}

// Centred holds 64 entries of a row of residuals, and of their square.
type Centred struct{ Entries, Squares [64]float64 }

// Set computes them. The square adds common neighbours, the terms, and the shift
// of each column's label, which must be in range.
func (c *Centred) Set(terms *BlockTerms, edges uint64, common, labels *[64]int32, shift []float64) {
	if Level >= AVX2 {
		centreAVX2(&c.Entries[0], &terms.Probs[0], edges, &common[0], &labels[0], &shift[0], &nibbleNumbers[0][0])
		return
	}
	for j, label := range labels {
		edge := bitNumbers[edges&1]
		edges >>= 1
		c.Entries[j] = edge - terms.Probs[j]
		c.Squares[j] = float64(common[j]) + terms.Always[j] + shift[label] + edge*terms.OnEdge[j] // the product is exact
	}
}

// Stars returns the elementary symmetric polynomials of degrees 1 to 4 of a row's
// elements, then those of degrees 1 and 2 of their squares. Element k goes to lane k mod 4.
func Stars(row []float64) (sums [6][4]float64) {
	done := avx2Part(len(row))
	if done > 0 {
		starsAVX2(&sums[0][0], &row[0], done/4)
	}
	for k := done; k < len(row); k++ {
		x, lane := row[k], k&3
		square := float64(x * x)
		sums[3][lane] = math.FMA(x, sums[2][lane], sums[3][lane])
		sums[2][lane] = math.FMA(x, sums[1][lane], sums[2][lane])
		sums[1][lane] = math.FMA(x, sums[0][lane], sums[1][lane])
		sums[0][lane] += x
		sums[5][lane] = math.FMA(square, sums[4][lane], sums[5][lane])
		sums[4][lane] += square
	}
	return sums
}

// PairSums holds four sums over pairs (i, j), given a symmetric matrix A, its
// square S and its row totals r. Element k of a row goes to lane k mod 4.
type PairSums struct{ lanes [4][4]float64 }

// Add takes in part of row i: entries of A and S, the totals r_j, and r_i.
func (p *PairSums) Add(entries, squares, totals []float64, total float64) {
	squares, totals = squares[:len(entries)], totals[:len(entries)]
	done := avx2Part(len(entries))
	if done > 0 {
		pairSumsAVX2(&p.lanes[0][0], &entries[0], &squares[0], &totals[0], total, done/4)
	}
	for k := done; k < len(entries); k++ {
		entry, square, lane := entries[k], squares[k], k&3
		near, far, closed := total-entry, totals[k]-entry, float64(entry*square)
		p.lanes[0][lane] += closed
		p.lanes[1][lane] = math.FMA(closed, (near+far)-(entry+entry), p.lanes[1][lane])
		p.lanes[2][lane] = math.FMA(entry*near, far, p.lanes[2][lane])
		p.lanes[3][lane] = math.FMA(square, square, p.lanes[3][lane])
	}
}

// Totals returns the sums of A·S, A·S·(r_i + r_j − 4A), A·(r_i − A)·(r_j − A) and S².
func (p *PairSums) Totals() (closed, pendant, paths, squares float64) {
	return Sum(p.lanes[0][:]), Sum(p.lanes[1][:]), Sum(p.lanes[2][:]), Sum(p.lanes[3][:])
}
