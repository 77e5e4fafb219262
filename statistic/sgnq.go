package statistic

import (
	"cmp"
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// sgnq is the signed-quadrilateral test of Jin, Ke and Luo (2021). It asks
// whether the graph is one degree-corrected community, and so fits its own
// null: h0 matters only to a calibration.
type sgnq struct{ tail Tail }

func newSgnQ(o Options) (Statistic, error) { return sgnq{cmp.Or(o.Tail, Upper)}, nil }

func (t sgnq) Describe() Description {
	return Description{Name: "sgnq", Key: "sgnq/1 tail=" + string(t.tail), Covers: isOneCommunity}
}

func isOneCommunity(m model.Model) bool {
	form := m.Form()
	return form.PlainBlocks == 1 || form.Blocks == 1 && form.Kept() == 1
}

func (sgnq) Check(c *Case) (sampler.Needs, error) {
	n, edges := c.Size()
	seconds, bytes := motif.Cost([]motif.Motif{motif.FourCycle}, c.H0.N(), c.Density(), 1)
	return sampler.Needs{Edges: true, Cost: sampler.Cost{Seconds: seconds + 8e-9*edges, WorkerBytes: bytes + 32*n + 16*edges}}, nil
}

func (t sgnq) Prepare(context.Context, *Case) (*Prepared, error) {
	newEvaluator := func() Evaluator { return &quadrilaterals{counter: motif.NewCounter(motif.FourCycle)} }
	return &Prepared{[]Theory{{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}}, newEvaluator}, nil
}

func (q *quadrilaterals) Evaluate(ctx context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
	if reason := null.Degenerate(d.Graph); reason != "" {
		values[0] = Undefined(reason)
		return nil
	}
	sum, err := q.sum(ctx, d.Graph)
	values[0] = Standardised(sum, nullMomentsOfQ(d.Graph))
	return err
}

func nullMomentsOfQ(g *network.Graph) Moments {
	excess := 0.0 // ‖η‖² − 1, exactly 0 for a matching
	for _, degree := range g.Degrees() {
		excess += float64(degree) * float64(degree-1)
	}
	excess /= 2 * float64(g.EdgeCount())
	return Moments{2 * excess * excess, math.Sqrt(8) * excess * excess}
}

// quadrilaterals holds the memory for Q, the sum over distinct i, j, k, l of
// B_ij·B_jk·B_kl·B_li, where B = Y − ηηᵀ and η is the degrees over the root of their sum.
type quadrilaterals struct {
	counter                        *motif.Counter
	eta, squares, image, triangles []float64
}

// sum returns Q = tr B⁴ − 2 Σ_i (Σ_j B_ij²)² + Σ B_ij⁴. With its zero diagonal, B is
// M − ηηᵀ for the sparse M = Y + diag(η²), so no dense matrix is formed.
func (q *quadrilaterals) sum(ctx context.Context, g *network.Graph) (float64, error) {
	n, adjacency := g.N(), g.Adjacency()
	q.eta, q.squares = buffer.Zeroed(q.eta, n), buffer.Zeroed(q.squares, n)
	q.image, q.triangles = buffer.Zeroed(q.image, n), buffer.Zeroed(q.triangles, n)
	cycles, err := q.counter.Cycles(ctx, g, q.triangles)
	if err != nil {
		return 0, err
	}
	root := math.Sqrt(2 * float64(g.EdgeCount()))
	for i, degree := range g.Degrees() {
		q.eta[i] = float64(degree) / root
	}
	kernel.Mul(q.squares, q.eta, q.eta)
	norm, fourths := kernel.Sum(q.squares), kernel.Dot(q.squares, q.squares)

	traceM, rowTerms, entryTerms := 8*cycles, 0.0, fourths*fourths
	for i, eta := range q.eta {
		var near1, near2, near3 float64 // powers of η, summed over the neighbours
		for _, j := range adjacency.Of(i) {
			near1, near2, near3 = near1+q.eta[j], near2+q.squares[j], near3+q.eta[j]*q.squares[j]
		}
		degree, square := float64(g.Degrees()[i]), q.squares[i]
		fourth := square * square
		traceM += degree*(2*degree-1+4*fourth) + square*(8*q.triangles[i]+2*near2) + fourth*fourth
		row := degree - 2*eta*near1 + square*(norm-square)
		rowTerms += row * row
		entryTerms += degree - 4*eta*near1 + 6*square*near2 - 4*eta*square*near3 - fourth*fourth
		q.image[i] = near1 + eta*square // Mη
	}
	// These are ηᵀMη, ηᵀM²η and ηᵀM³η.
	once, twice, thrice := kernel.Dot(q.eta, q.image), kernel.Dot(q.image, q.image), 0.0
	for i, x := range q.image {
		thrice += x * (kernel.SumAt(q.image, adjacency.Of(i)) + q.squares[i]*x)
	}
	traceB := traceM - 4*thrice + 2*once*once + norm*(4*twice+norm*(norm*norm-4*once))
	return traceB - 2*rowTerms + entryTerms, nil
}
