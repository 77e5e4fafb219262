package model

import (
	"context"
	"errors"
	"math/rand/v2"

	"simstudy/network"
)

// A DrawFunc is a [Form.Draw].
type DrawFunc = func(ctx context.Context, random *rand.Rand, sample *Sample) error

// Drawn returns the model whose graphs a function draws, and which needs no check. key may be costly.
func Drawn(space network.Space, density float64, key func() string, draw DrawFunc) Model {
	form := Form{Draw: draw, Trusted: true, Kind: space.Kind, Rows: space.Rows}
	return &plain{n: space.Vertices(), lateKey: key, density: density, form: form}
}

// Lazy returns the model with independent edges whose probabilities a function finds.
func Lazy(space network.Space, density, reciprocity float64, key func() string, find func(context.Context) (Probabilities, error)) Model {
	form := Form{Probabilities: find, Kind: space.Kind, Rows: space.Rows, Reciprocity: reciprocity}
	return &plain{n: space.Vertices(), lateKey: key, density: density, form: form}
}

// KeyOf returns a hash that tells a graph from others, for the key of a model that is made from it.
func KeyOf(g *network.Graph) string {
	ends := make([]int32, 0, 2*g.EdgeCount())
	for _, e := range g.Edges() {
		ends = append(ends, e.From, e.To)
	}
	return digest(ends)
}

// Unknown returns a stand-in for the model behind graphs like g, which cannot be drawn from.
func Unknown(g *network.Graph) Model {
	return Drawn(g.Space(), g.Density(), func() string { return "unknown " + g.Space().String() }, func(context.Context, *rand.Rand, *Sample) error {
		return errors.New("no graph can be drawn from this null")
	})
}
