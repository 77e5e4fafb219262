package statistic

import (
	"context"
	"math"
	"slices"

	"simstudy/fit"
	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// nac has the adjusted χ² tests of Zhang and Amini (2023). They ask whether the nodes of a
// block all share out their edges alike over K + 1 groups.
var nac = blockTest{
	name: "nac", rows: []string{"nac-plus", "snac-plus"}, law: Normal, tail: Upper, null: null.DCSBM{}, perBlock: 4,
	newEvaluator: EvaluatorFunc(evaluateNAC).shared,
}

func evaluateNAC(ctx context.Context, d *sampler.Draw, fitted *null.Fit, values []Value) error {
	g, key := d.Graph, d.Key.Named("nac")
	rows, k := blocksOf(g, fitted)
	whole, err := fit.FindCommunities(ctx, g, k+1, true, key.Named("whole"))
	if err != nil {
		return err
	}
	values[0] = Raw(adjustedChiSquared(g, rows, whole.Labels, k+1))

	places := halfOfEachBlock(rows, k, key.Rand().Perm(g.N()))
	values[1] = Undefined(NoVariance)
	if slices.Max(places) < int32(k) {
		return nil
	}
	half, err := fit.FindCommunities(ctx, g.Induced(places), k+1, true, key.Named("half"))
	if err != nil {
		return err
	}
	rows, columns := slices.Clone(rows), slices.Clone(places)
	for i, place := range places {
		if place >= 0 {
			rows[i], columns[i] = -1, half.Labels[place]
		}
	}
	values[1] = Raw(adjustedChiSquared(g, rows, columns, k+1))
	return nil
}

// halfOfEachBlock numbers every second node of each block, as met in a random order, and gives the others −1.
func halfOfEachBlock(labels []int32, k int, order []int) []int32 {
	places, met := make([]int32, len(labels)), make([]int32, k)
	for _, i := range order {
		places[i] = met[labels[i]] % 2
		met[labels[i]]++
	}
	count := int32(0)
	for i, chosen := range places {
		count += chosen
		places[i] = count*chosen - 1
	}
	return places
}

// adjustedChiSquared takes the block of each node that is a row, and the group of each that is a column, or −1.
func adjustedChiSquared(g *network.Graph, rows, columns []int32, groups int) float64 {
	counts, shares := make([]float64, g.N()*groups), make([]float64, int(slices.Max(rows)+1)*groups)
	for i, block := range rows {
		for _, j := range g.Adjacency().Of(i) {
			if block >= 0 && columns[j] >= 0 {
				counts[i*groups+int(columns[j])]++
				shares[int(block)*groups+int(columns[j])]++
			}
		}
	}
	for row := range slices.Chunk(shares, groups) {
		kernel.Affine(row, row, 1/max(1, kernel.Sum(row)), 0)
	}
	sum, freedom := 0.0, 0.0
	for i, block := range rows {
		if block < 0 {
			continue
		}
		own := counts[i*groups:][:groups]
		degree := kernel.Sum(own)
		freedom += float64(groups - 1)
		for group, share := range shares[int(block)*groups:][:groups] {
			expected := degree * share
			if expected > 0 {
				sum += (own[group] - expected) * (own[group] - expected) / expected
			}
		}
	}
	return (sum - freedom) / math.Sqrt(2*freedom)
}
