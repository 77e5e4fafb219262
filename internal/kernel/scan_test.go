package kernel

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"simstudy/stream"
)

// The outputs are those of NumPy's SFC64, set to the state (1, 2, 3, 0).
func TestGeneratorIsSFC64(t *testing.T) {
	a, b, c := uint64(1), uint64(2), uint64(3)
	var out uint64
	for counter := range uint64(1000) {
		out, a, b, c = sfc64(a, b, c, counter)
	}
	const want uint64 = 15362994464308791286
	if out != want {
		t.Errorf("output 1000 is %d, want %d", out, want)
	}
}

func seededLanes(seed int) (l Lanes) {
	l.Seed(stream.New(uint64(seed), ""))
	l.Uniforms(make([]float64, 16))
	return l
}

func TestUniforms(t *testing.T) {
	sameAtEveryLevel(t, "Uniforms", func() any {
		l, uniforms := seededLanes(1), make([]float64, 24)
		l.Uniforms(uniforms)
		return []any{l, uniforms}
	})
}

// randomTile returns a tile whose thresholds are less than gap apart.
func randomTile(rng *rand.Rand, rows, gap int) *Tile {
	tile := &Tile{Row: 1 + TileRows*rng.IntN(2)}
	for range 4 * TileColumns {
		low := []int{0, 255, rng.IntN(256)}[rng.IntN(3)]
		tile.Low = append(tile.Low, Flip(byte(low)))
		tile.High = append(tile.High, Flip(byte(min(255, low+rng.IntN(gap)))))
	}
	for range rows {
		tile.Offsets = append(tile.Offsets, TileColumns*rng.Int32N(4))
	}
	return tile
}

type scanResult struct {
	lanes   Lanes
	hits    []uint64
	ties    []uint16
	degrees [1 + 2*TileRows + Padding]int32
}

func (s *scanResult) record(tile *Tile, out *Outcome) {
	s.hits = out.Hits[:len(tile.Offsets)]
	s.ties = slices.Sorted(slices.Values(out.Ties))
}

// TestScan rebuilds each random byte from the generator, and checks every pair's fate.
func TestScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for trial := range 100 {
		rows := []int{1, 63, 64, TileRows, 1 + rng.IntN(TileRows)}[trial%5]
		tile := randomTile(rng, rows, 1+trial*trial%300)
		first, second := seededLanes(trial), seededLanes(-1-trial)
		want := [3]scanResult{scanByHand(first, tile), scanByHand(first, tile), scanByHand(second, tile)}
		sameAtEveryLevel(t, "Scan", func() any {
			got, out := [3]scanResult{{lanes: first}, {lanes: first}, {lanes: second}}, new([3]Outcome)
			got[0].lanes.Scan(tile, got[0].degrees[:], &out[0])
			ScanTwo(tile, &got[1].lanes, &got[2].lanes, got[1].degrees[:], got[2].degrees[:], (*[2]Outcome)(out[1:]))
			for k := range got {
				got[k].record(tile, &out[k])
				if !reflect.DeepEqual(got[k], want[k]) {
					t.Fatalf("trial %d, scan %d on %v:\n got %v\nwant %v", trial, k, Level, got[k], want[k])
				}
			}
			return got
		})
	}
}

func scanByHand(l Lanes, tile *Tile) (s scanResult) {
	s.hits = make([]uint64, len(tile.Offsets))
	for r, offset := range tile.Offsets {
		var random uint64
		for j := range TileColumns {
			if j%8 == 0 {
				a, b, c := &l.state[j/8], &l.state[8+j/8], &l.state[16+j/8]
				random, *a, *b, *c = sfc64(*a, *b, *c, l.counter)
			}
			level := Flip(byte(random >> (j % 8 * 8)))
			switch {
			case tile.Column+j >= tile.Row+r:
			case level < Flip(tile.Low[int(offset)+j]):
				s.hits[r] |= 1 << j
				s.degrees[tile.Row+r]++
				s.degrees[tile.Column+j]++
			case level <= Flip(tile.High[int(offset)+j]):
				s.ties = append(s.ties, uint16(TileColumns*r+j))
			}
		}
		l.counter++
	}
	s.lanes = l
	return s
}
