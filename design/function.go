package design

import (
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/formula"
	"simstudy/internal/prose"
)

// function is an expression over the axes and latent positions.
type function struct {
	text string
	at   place
	free []string
	expr *formula.Expr
}

// functionOfU and functionOfUV are functions of one and of two latent positions.
type (
	functionOfU  struct{ function }
	functionOfUV struct{ function }
	// functionOfPoints is one of the distance d and the dot product dot, which stand as u and v.
	functionOfPoints struct{ function }
)

func (f *functionOfU) decode(d *decoder, n *yaml.Node, at place) error {
	return f.parse(d, n, at, "u")
}

func (f *functionOfUV) decode(d *decoder, n *yaml.Node, at place) error {
	return f.parse(d, n, at, "u", "v")
}

func (f *functionOfPoints) decode(d *decoder, n *yaml.Node, at place) error {
	if err := f.parse(d, n, at, "d", "dot"); err != nil {
		return err
	}
	if d.axes.find("d") != nil && slices.Contains(f.expr.Names(), "d") {
		return at.errorf("d is the distance here, and also an axis; rename the axis")
	}
	f.expr, f.free = f.expr.Renamed(map[string]string{"d": "u", "dot": "v"}), []string{"u", "v"}
	return nil
}

func (f *function) parse(d *decoder, n *yaml.Node, at place, free ...string) error {
	if n.Kind != yaml.ScalarNode {
		return at.errorf("expected a function of %s, found %s", prose.List(free, "and"), describe(n))
	}
	if _, err := parseNumber(n.Value); err != nil {
		return at.errorf("%w", err)
	}
	expr, err := formula.Parse(n.Value)
	if err != nil {
		return at.errorf("%w", err)
	}
	*f = function{strings.TrimSpace(n.Value), at, free, expr}
	d.mention(expr, at, free...)
	return nil
}

func (*function) schema() *jsonschema.Schema { return reference("number") }
