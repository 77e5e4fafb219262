package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

// MMSBM is the mixed-membership block model of Airoldi, Blei, Fienberg and Xing (2008),
// undirected. Each node draws its shares π of the blocks from a Dirichlet law whose
// parameters all equal Mixing, and a pair's probability is πᵢ′·Probs·πⱼ. A node's label is its largest share.
//
// A draw takes O(K) time for each pair that the largest probability would link.
type MMSBM struct {
	Probs  [][]float64
	Mixing float64 // near 0, each node is in one block
	Adjust
}

// New returns the model on n nodes.
func (m MMSBM) New(n int) (Model, error) {
	if err := cmp.Or(m.checkUndirected("mmsbm", n), m.checkDrawn(), SBM{Probs: m.Probs}.checkProbs()); err != nil {
		return nil, err
	}
	if !(m.Mixing > 0 && isWeight(m.Mixing)) {
		return nil, paramError("mixing", "%g is not a number above 0; for pure blocks, use the model sbm", m.Mixing)
	}
	entries := slices.Concat(m.Probs...)
	s, err := m.apply(unscaled{key: "probs", mean: kernel.Sum(entries) / float64(len(entries)), peak: slices.Max(entries), law: m.sampledLaw})
	if err != nil {
		return nil, err
	}
	form := Form{Trusted: true, Blocks: len(m.Probs)}
	for k := range m.Probs {
		form.Traits = append(form.Traits, fmt.Sprint("share", k+1))
	}
	form.Draw = func(ctx context.Context, random *rand.Rand, sample *Sample) error {
		return m.draw(ctx, n, s.factor, newDealer(random), sample)
	}
	return &plain{n: n, key: m.key("mmsbm", n, numbers("probs", entries...), numbers("mixing", m.Mixing)), density: s.density, form: form}, nil
}

// sampledLaw returns the values of a fixed sample of pairs.
func (m MMSBM) sampledLaw() (values, shares []float64) {
	const pairs = 1 << 17
	k := len(m.Probs)
	members, scores := m.drawShares(newDealer(stream.Key{}.Rand()), pairs+1, nil)
	for i := range pairs {
		values = append(values, kernel.Dot(members[i*k:][:k], scores[(i+1)*k:]))
	}
	return values, slices.Repeat([]float64{1.0 / pairs}, pairs)
}

// drawShares returns each node's π, in the memory of members, and Probs·π.
func (m MMSBM) drawShares(d *dealer, n int, members []float64) (_, scores []float64) {
	k := len(m.Probs)
	members, scores = slices.Grow(members[:0], n*k)[:n*k], make([]float64, 0, n*k)
	d.fillLogGamma(members, m.Mixing)
	for shares := range slices.Chunk(members, k) {
		kernel.Affine(shares, shares, 1, -slices.Max(shares))
	}
	kernel.Exp(members, members)
	for shares := range slices.Chunk(members, k) {
		kernel.Affine(shares, shares, 1/kernel.Sum(shares), 0)
		for _, row := range m.Probs {
			scores = append(scores, kernel.Dot(shares, row))
		}
	}
	return members, scores
}

// fillLogGamma sets dst to the logarithms of gamma numbers, by the method of Marsaglia and
// Tsang (2000). It draws them with the shape one larger, and then shrinks them, so that none underflows.
func (d *dealer) fillLogGamma(dst []float64, shape float64) {
	centre := shape + 2.0/3
	normals, cubes, logs := make([]float64, 256), make([]float64, 256), make([]float64, 256)
	for len(dst) > 0 {
		d.fillNormal(normals)
		kernel.Affine(logs, normals, 1/math.Sqrt(9*centre), 1)
		kernel.Mul(cubes, logs, logs)
		kernel.Mul(cubes, cubes, logs)
		kernel.Log(logs, cubes)
		for k, z := range normals {
			if len(dst) > 0 && cubes[k] > 0 && d.log() < math.FMA(z/2, z, centre*(1-cubes[k]+logs[k])) {
				dst[0], dst = logs[k]+d.log()/shape, dst[1:]
			}
		}
	}
}

func (m MMSBM) draw(ctx context.Context, n int, factor float64, d *dealer, sample *Sample) error {
	k := len(m.Probs)
	members, scores := m.drawShares(d, n, sample.Traits)
	sample.Traits = members
	for shares := range slices.Chunk(members, k) {
		sample.Labels = append(sample.Labels, int32(slices.Index(shares, slices.Max(shares))))
	}
	ceiling := min(1, factor*slices.Max(scores))
	walk := d.skipper(ceiling)
	for i := 1; i < n && ceiling > 0 && (i%256 != 0 || ctx.Err() == nil); i++ {
		own := scores[i*k:][:k]
		for j, more := walk.next(float64(i)); more; j, more = walk.next(float64(i)) {
			value := 0.0
			for block, share := range members[j*k:][:k] {
				value = math.FMA(share, own[block], value)
			}
			sample.Edges = append(sample.Edges, network.Edge{From: int32(i), To: int32(j)})
			sample.Edges = sample.Edges[:len(sample.Edges)-kernel.Bit(d.uniform()*ceiling >= factor*value)]
		}
	}
	return ctx.Err()
}
