package statistic

import (
	"context"
	"math"

	"simstudy/internal/kernel"
	"simstudy/internal/twofold"
	"simstudy/model"
)

// Equations and theorems are those of Ouadah, Robin and Latouche (2020), with
// the corrections of docs/methods.md.

// pairSums returns the sum of the pairs' variances, and of their products over
// the pairs of pairs that share a node.
func pairSums(m *model.DegreeMoments) (single, adjacent float64) {
	return kernel.Sum(m.Variance) / 2, kernel.Dot(m.Variance, m.Variance)/2 - m.SumSquares
}

// root returns the square root of a variance, which is 0 if only rounding is left of terms of the given size.
func root(variance, terms float64) float64 {
	if variance <= 1e-14*terms {
		return 0
	}
	return math.Sqrt(variance)
}

// nullMomentsOfW is Corollary 2. It uses (1 − 2p)² = 1 − 4p(1 − p).
func nullMomentsOfW(m *model.DegreeMoments) Moments {
	n := float64(len(m.Mean))
	single, adjacent := pairSums(m)
	return Moments{2 * single / n, 2 / n * root(single-4*m.SumSquares+adjacent, single)}
}

// hoeffding holds what the Hoeffding decomposition of a quadratic form in the degrees needs.
type hoeffding struct {
	p model.Probabilities
	*model.DegreeMoments
}

func newHoeffding(ctx context.Context, s *model.Setup, m model.Model) (h hoeffding, err error) {
	if h.p, err = s.Probabilities(ctx, m); err == nil {
		h.DegreeMoments, err = s.DegreeMoments(ctx, m)
	}
	return h, err
}

// momentsOfW is Theorem 2, for W about the given degrees.
func (h hoeffding) momentsOfW(ctx context.Context, expected []float64) (Moments, error) {
	n, gaps := float64(len(expected)), make([]float64, len(expected))
	for i, mean := range h.Mean {
		gaps[i] = mean - expected[i]
	}
	single, adjacent := pairSums(h.DegreeMoments)
	linear, err := h.linearVariance(ctx, 1, gaps)
	return Moments{(2*single + kernel.Dot(gaps, gaps)) / n, 2 / n * root(linear+adjacent, single)}, err
}

// momentsOfV is Corollary 1.
func (h hoeffding) momentsOfV(ctx context.Context) (Moments, error) {
	n, gaps := float64(len(h.Mean)), make([]float64, len(h.Mean))
	kernel.Affine(gaps, h.Mean, 1, -kernel.Sum(h.Mean)/n)
	single, adjacent := pairSums(h.DegreeMoments)
	disjoint := (single*single-h.SumSquares)/2 - adjacent
	linear, err := h.linearVariance(ctx, (n-2)/n, gaps)
	return Moments{
		(2*single*(n-2)/n + kernel.Dot(gaps, gaps)) / n,
		2 / n * root(linear+((n-4)*(n-4)*adjacent+16*disjoint)/(n*n), single),
	}, err
}

// linearVariance returns the sum over pairs of p(1 − p)·(weight·(1 − 2p) + gapᵢ + gapⱼ)².
func (h hoeffding) linearVariance(ctx context.Context, weight float64, gaps []float64) (total float64, err error) {
	if b := model.BlocksOf(h.p); b != nil {
		return blockLinearVariance(b, weight, gaps), nil
	}
	scratch := make([]float64, len(gaps))
	err = model.EachRow(ctx, h.p, func(i int, row []float64) {
		terms := scratch[:i]
		kernel.Affine(terms, row, -2*weight, weight+gaps[i])
		kernel.Axpy(1, gaps[:i], terms)
		kernel.Mul(terms, terms, terms)
		kernel.Variances(row, row)
		total += kernel.Dot(row, terms)
	})
	return total, err
}

func blockLinearVariance(b *model.Blocks, weight float64, gaps []float64) (total float64) {
	sizes := b.Sizes()
	means, spreads := make([]float64, len(sizes)), make([]float64, len(sizes))
	for i, k := range b.Labels {
		means[k] += gaps[i] / float64(sizes[k])
	}
	for i, k := range b.Labels {
		spreads[k] += (gaps[i] - means[k]) * (gaps[i] - means[k])
	}
	for k, probs := range b.Probs {
		for l, p := range probs[:k+1] {
			first, second := float64(sizes[k]), float64(sizes[l])
			pairs, spread := first*second, second*spreads[k]+first*spreads[l]
			if k == l {
				pairs, spread = model.Pairs(sizes[k]), (first-2)*spreads[k]
			}
			centre := weight*(1-2*p) + means[k] + means[l]
			total += p * (1 - p) * (pairs*centre*centre + spread)
		}
	}
	return total
}

// exchangeableMomentsOfW is Theorem 4, for W about a constant degree. Terms of
// order n⁶ cancel to as little as n³, hence the extra precision.
func exchangeableMomentsOfW(g *model.Graphon, expected float64) Moments {
	n, phi, centre := float64(g.N()), g.Patterns(), twofold.Of(expected)
	// tuples[k] counts the ordered choices of k nodes.
	tuples := [7]model.Precise{twofold.Of(1)}
	for k := range 6 {
		tuples[k+1] = tuples[k].Times(n - float64(k))
	}
	type term struct {
		weight  float64
		nodes   int
		pattern model.Precise
	}
	sum := func(terms ...term) (total model.Precise) {
		for _, t := range terms {
			total = total.Add(tuples[t.nodes].Mul(t.pattern).Times(t.weight))
		}
		return total
	}
	// n·W = n·centre² + slope·E + S, where E and S are twice the counts of edges and of two-stars.
	slope, edges, stars := twofold.Of(1).Sub(centre.Times(2)), tuples[2].Mul(phi.Edge), tuples[3].Mul(phi.TwoStar)
	edgesSquared := sum(term{2, 2, phi.Edge}, term{4, 3, phi.TwoStar}, term{1, 4, phi.Edge.Mul(phi.Edge)})
	product := sum(term{4, 3, phi.TwoStar}, term{2, 3, phi.Triangle}, term{2, 4, phi.ThreeStar}, term{4, 4, phi.ThreePath},
		term{1, 5, phi.Edge.Mul(phi.TwoStar)})
	starsSquared := sum(term{2, 3, phi.TwoStar}, term{4, 3, phi.Triangle},
		term{8, 4, phi.Paw}, term{4, 4, phi.ThreeStar}, term{4, 4, phi.ThreePath}, term{2, 4, phi.FourCycle},
		term{4, 5, phi.FourPath}, term{1, 5, phi.FourStar}, term{4, 5, phi.Fork}, term{1, 6, phi.TwoStar.Mul(phi.TwoStar)})

	mean := slope.Mul(edges).Add(stars)
	variance := slope.Mul(slope).Mul(edgesSquared).Add(slope.Mul(product).Times(2)).Add(starsSquared).Sub(mean.Mul(mean))
	return Moments{mean.Add(centre.Mul(centre).Times(n)).Float() / n, root(variance.Float(), 1e-15*starsSquared.Float()) / n}
}
