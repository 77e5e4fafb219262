package kernel

import (
	"math"
	"slices"
	"testing"

	"simstudy/stream"
)

// randomMeanField returns a sweep over a random graph, and the graph's adjacency matrix.
func randomMeanField(nodes, blocks int) (*MeanField, [][]bool) {
	key := stream.New(1, "mean field")
	random, width := key.Rand(), (blocks+3)&^3
	m := &MeanField{
		Blocks: blocks, Width: width, Memberships: make([]float64, (nodes+1)*width),
		Scores: make([]float64, (2*blocks+1)*width), Sums: make([]float64, (2*blocks+1)*width),
	}
	for k := range m.Scores {
		m.Scores[k] = random.NormFloat64()
	}
	Fill(m.Scores[2*blocks*width+blocks:], -1e9)
	linked := make([][]bool, nodes)
	for i := range nodes {
		m.Memberships[i*width+random.IntN(blocks)] = 1
		linked[i] = make([]bool, nodes)
		for _, side := range [][2]int{{0, i}, {i + 1, nodes}} {
			for j := side[0]; j < side[1]; j++ {
				linked[i][j] = key.Uniform(uint64(max(i, j)*nodes+min(i, j))) < 0.3
				if linked[i][j] {
					m.Neighbours = append(m.Neighbours, int32(j))
				}
			}
			for len(m.Neighbours)%4 != 0 {
				m.Neighbours = append(m.Neighbours, int32(nodes))
			}
			m.Ends = append(m.Ends, len(m.Neighbours))
		}
	}
	return m, linked
}

func TestMeanFieldIsTheSameOnEveryLevel(t *testing.T) {
	defer func(level InstructionSet) { Level = level }(Level)
	for blocks := 1; blocks <= 35; blocks++ {
		var want []float64
		for _, Level = range Levels() {
			m, _ := randomMeanField(23, blocks)
			m.Tally()
			m.Sweep()
			m.Sweep()
			got := slices.Concat(m.Memberships, m.Sums)
			if want == nil {
				want = got
			} else if !slices.Equal(got, want) {
				t.Errorf("%d blocks: %v differs from plain Go", blocks, Level)
			}
		}
	}
}

func TestMeanFieldFollowsItsEquations(t *testing.T) {
	const nodes, blocks = 17, 6
	m, linked := randomMeanField(nodes, blocks)
	width, want, sums := m.Width, slices.Clone(m.Memberships), make([]float64, len(m.Sums))
	for i := range nodes {
		own, total := want[i*width:][:blocks], 0.0
		for b := range own {
			score := m.Scores[2*blocks*width+b]
			for j := range nodes {
				for a, share := range want[j*width:][:blocks] {
					if linked[i][j] {
						score += share * m.Scores[2*a*width+b]
					}
					if j != i {
						score += share * m.Scores[(2*a+1)*width+b]
					}
				}
			}
			own[b] = math.Exp(score)
			total += own[b]
		}
		for b := range own {
			own[b] /= total
			sums[2*blocks*width+b] += own[b]
			for j := range i {
				for a, share := range want[j*width:][:blocks] {
					if linked[i][j] {
						sums[2*a*width+b] += share * own[b]
					}
					sums[(2*a+1)*width+b] += share * own[b]
				}
			}
		}
	}
	m.Tally()
	m.Sweep()
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	if !slices.EqualFunc(m.Memberships, want, near) {
		t.Errorf("memberships = %v, want %v", m.Memberships, want)
	}
	if !slices.EqualFunc(m.Sums, sums, near) {
		t.Errorf("sums = %v, want %v", m.Sums, sums)
	}
}
