package motif

import (
	"simstudy/internal/kernel"
)

// sums are all that the motifs need to know of a symmetric matrix A with a zero
// diagonal, whose square is S and whose row totals are r.
type sums struct {
	stars        stars   // summed over the rows
	squaredStars float64 // two-stars of the squared entries

	// Over the pairs i < j:
	closed  float64 // A·S
	pendant float64 // A·S·(r_i + r_j − 4A)
	paths   float64 // A·(r_i − A)·(r_j − A)
	squares float64 // S²
}

// values returns, for each motif, the sum over its copies of the product of A.
func (s *sums) values() Values {
	return Values{
		Edge:      s.stars.one / 2,
		TwoStar:   s.stars.two,
		ThreeStar: s.stars.three,
		FourStar:  s.stars.four,
		Triangle:  s.closed / 3,
		Paw:       s.pendant / 2,
		ThreePath: s.paths - s.closed, // less the paths whose ends meet
		FourCycle: (s.squares - s.squaredStars) / 4,
	}
}

// rounding is the share of a sum below which a difference from it is only noise.
const rounding = 1e-13

// positiveValues is values for entries that are not negative, in rows that total
// at most largest. A motif with no copy among the positive entries gets exactly 0.
func (s *sums) positiveValues(largest float64) Values {
	values := s.values()
	for m, gross := range (Values{Paw: s.closed * largest, ThreePath: s.paths, FourCycle: s.squares}) {
		if values[m] <= rounding*gross {
			values[m] = 0
		}
	}
	return values
}

func (s *sums) addPairs(pairs *kernel.PairSums, weight float64) {
	closed, pendant, paths, squares := pairs.Totals()
	s.closed += weight * closed
	s.pendant += weight * pendant
	s.paths += weight * paths
	s.squares += weight * squares
}

// stars holds the sums of the products of one to four distinct entries of a row:
// its elementary symmetric polynomials.
type stars struct{ one, two, three, four float64 }

// starsOfPowers applies Newton's identities to the sums of the entries' powers.
func starsOfPowers(p powers) stars {
	two := (p.first*p.first - p.second) / 2
	three := (two*p.first - p.first*p.second + p.third) / 3
	return stars{p.first, two, three, (three*p.first - two*p.second + p.first*p.third - p.fourth) / 4}
}

// join returns the stars of two parts of a row together.
func (s stars) join(t stars) stars {
	return stars{
		s.one + t.one,
		s.two + s.one*t.one + t.two,
		s.three + s.two*t.one + s.one*t.two + t.three,
		s.four + s.three*t.one + s.two*t.two + s.one*t.three + t.four,
	}
}

// withMany returns the stars of the row with count more entries equal to x.
func (s stars) withMany(x, count float64) stars {
	one := x * count
	two := one * x * (count - 1) / 2
	three := two * x * (count - 2) / 3
	return s.join(stars{one, two, three, three * x * (count - 3) / 4})
}

// add adds the stars of some rows to those of others.
func (s *stars) add(row stars, rows float64) {
	*s = stars{s.one + rows*row.one, s.two + rows*row.two, s.three + rows*row.three, s.four + rows*row.four}
}

// powers holds the sums of the first four powers of a row's entries.
type powers struct{ first, second, third, fourth float64 }

// withMany returns the sums for the row with count more entries equal to x.
func (p powers) withMany(x, count float64) powers {
	first, square := count*x, x*x
	second := first * x
	return powers{p.first + first, p.second + second, p.third + first*square, p.fourth + second*square}
}
