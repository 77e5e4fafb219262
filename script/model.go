package script

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"simstudy/model"
	"simstudy/network"
)

// Model returns the model whose graphs the script's function draw gives. It runs nothing yet.
func (s *Script) Model(space network.Space, args Args) model.Model {
	return &drawer{s, space, args}
}

type drawer struct {
	script *Script
	space  network.Space
	args   Args
}

func (m *drawer) N() int           { return m.space.Vertices() }
func (m *drawer) Key() string      { return fmt.Sprint(m.script.key(m.args), " on ", m.space) }
func (m *drawer) Density() float64 { return math.NaN() }
func (m *drawer) Form() model.Form {
	return model.Form{Draw: m.draw, Kind: m.space.Kind, Rows: m.space.Rows}
}

func (m *drawer) draw(ctx context.Context, random *rand.Rand, sample *model.Sample) error {
	var request message
	request.request("draw", m.args, []int32{seedOf(random.Uint64()), int32(m.space.Nodes), int32(m.space.Rows)}, nil)
	return m.script.call(ctx, request, 1, func(_ int, fields []string) (err error) {
		sample.Edges, err = m.appendEdges(sample.Edges, fields[1:])
		return err
	})
}

// appendEdges takes the two ends of each edge in turn.
func (m *drawer) appendEdges(edges []network.Edge, ends []string) ([]network.Edge, error) {
	first := int(m.script.language.first)
	for pair := range slices.Chunk(ends, 2) {
		from, fromErr := strconv.Atoi(pair[0])
		to, toErr := strconv.Atoi(pair[len(pair)-1])
		if cmp.Or(fromErr, toErr) != nil || from == to || min(from, to) < first || max(from, to) >= m.space.Nodes+first {
			return nil, fmt.Errorf("%s: draw gave the edge %s, which does not join two of the nodes %d to %d",
				m.script.path, strings.Join(pair, " to "), first, m.space.Nodes+first-1)
		}
		edges = append(edges, network.Edge{From: int32(from - first), To: int32(to - first)})
	}
	return edges, nil
}
