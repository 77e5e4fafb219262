package model

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"simstudy/network"
	"simstudy/stream"
)

// resampled are the covariates of nodes that are drawn, with replacement, from those of a pilot network.
type resampled struct {
	pilot     Covariates
	from, to  network.Space
	twins     func() []int32
	originals []int32 // of each vertex
}

// Resample returns covariates on a space whose nodes are copies of random nodes of the pilot, each from its own
// side. Two copies of one node get the values between that node and the one that is most like it. They are [Redrawable].
func Resample(pilot Covariates, from, to network.Space, seed uint64) Covariates {
	x := &resampled{pilot: pilot, from: from, to: to}
	x.twins = sync.OnceValue(x.findTwins)
	return x.Redraw(seed)
}

func (x *resampled) Redraw(seed uint64) Covariates {
	drawn, random := *x, stream.New(seed, "resampled nodes").Rand()
	drawn.originals = make([]int32, x.to.Vertices())
	for v := range drawn.originals {
		switch {
		case v >= x.to.Nodes:
			drawn.originals[v] = drawn.originals[v-x.to.Nodes] + int32(x.from.Nodes)
		case v < x.to.Rows:
			drawn.originals[v] = random.Int32N(int32(x.from.Rows))
		default:
			drawn.originals[v] = int32(x.from.Rows) + random.Int32N(int32(x.from.Nodes-x.from.Rows))
		}
	}
	return &drawn
}

func (x *resampled) N() int     { return x.to.Vertices() }
func (x *resampled) Count() int { return x.pilot.Count() }
func (x *resampled) Key() string {
	return fmt.Sprintf("resampled(%s to %s)", x.pilot.Key(), digest(x.originals))
}

func (x *resampled) Row(c, i int, dst []float64) {
	row := borrow(x.pilot.N())
	defer row.release()
	own := x.originals[i]
	x.pilot.Row(c, int(own), row.values)
	self := (int(own) + x.from.Nodes) % x.pilot.N()
	x.pilot.Pairs(c, []network.Edge{x.apart(own, int32(self))}, row.values[self:])
	for j := range dst {
		dst[j] = row.values[x.originals[j]]
	}
}

func (x *resampled) Pairs(c int, pairs []network.Edge, dst []float64) {
	originals := make([]network.Edge, len(pairs))
	for k, e := range pairs {
		originals[k] = x.apart(x.originals[e.From], x.originals[e.To])
	}
	x.pilot.Pairs(c, originals, dst)
}

// apart returns a pair of the pilot's vertices, with a twin in place of a node that stands twice.
func (x *resampled) apart(i, j int32) network.Edge {
	node := int32(x.from.Node(int(j)))
	built, ok := x.pilot.(interface{ FromNodes() bool })
	if node != int32(x.from.Node(int(i))) || ok && built.FromNodes() {
		return network.Edge{From: i, To: j}
	}
	return network.Edge{From: i, To: j - node + x.twins()[node]}
}

// findTwins returns for each node the other whose covariates with some evenly spaced nodes differ least from its own.
func (x *resampled) findTwins() []int32 {
	n := x.from.Nodes
	var probes [][]float64
	var probed []int
	for k := range min(n, 64) {
		for c := range x.Count() {
			row := make([]float64, n)
			probed = append(probed, k*n/min(n, 64))
			x.pilot.Row(c, x.pilot.N()-n+probed[len(probed)-1], row)
			probes = append(probes, row)
		}
	}
	twins, gaps := make([]int32, n), make([]float64, n)
	for i := range twins {
		clear(gaps)
		for k, row := range probes {
			for j, value := range row {
				if probed[k] != i && probed[k] != j {
					gaps[j] += math.Abs(value - row[i])
				}
			}
		}
		gaps[i] = math.Inf(1)
		twins[i] = int32(floats.MinIdx(gaps))
	}
	return twins
}
