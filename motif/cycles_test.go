package motif

import (
	"slices"
	"testing"

	"simstudy/network"
)

func TestCyclesOfAWheel(t *testing.T) {
	const spokes = 70
	var edges []network.Edge
	for i := range int32(spokes) {
		edges = append(edges, network.Edge{From: i, To: spokes}, network.Edge{From: i, To: (i + 1) % spokes})
	}
	want := append(slices.Repeat([]float64{2}, spokes), spokes)
	for _, path := range everyPath(FourCycle)[:2] {
		c, triangles := path.counter, make([]float64, spokes+1)
		cycles, err := c.Cycles(t.Context(), network.New(spokes+1, edges), triangles)
		if err != nil || cycles != spokes || !slices.Equal(triangles, want) {
			t.Errorf("%s: %g four-cycles, triangles %v, error %v", path.name, cycles, triangles, err)
		}
	}
}
