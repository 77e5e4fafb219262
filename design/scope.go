package design

import (
	"fmt"
	"slices"

	"simstudy/formula"
	"simstudy/internal/decimal"
	"simstudy/model"
	"simstudy/network"
	"simstudy/power"
)

// scope works out a design's values in one cell. It keeps the first error, so
// that a model can be built in one expression and checked afterwards.
type scope struct {
	names  []string
	values map[string]float64
	seed   uint64
	data   *dataCache
	err    error

	texts              power.Texts
	population, sample network.Space // before and after the nodes are sampled
	edgesSeen          float64
	networks           int

	// Of the model that is being built:
	space network.Space
	seen  *float64
	// models are the cell's, once they are built.
	models model.Setup
}

func newScope(names []string, point []float64, seed uint64, data *dataCache) *scope {
	s := &scope{names: names, values: make(map[string]float64, len(names)), seed: seed, data: data, edgesSeen: 1}
	for i, name := range names {
		s.values[name] = point[i]
	}
	return s
}

// fault returns err with its place and, if any axis bears on it, the cell.
func (s *scope) fault(at place, axes []string, err error) error {
	if len(axes) == 0 {
		return at.errorf("%w", err)
	}
	point := make([]float64, len(s.names))
	for i, name := range s.names {
		point[i] = s.values[name]
	}
	return place{at.path, at.line, ""}.errorf("in the cell %s: %w", s.texts.Label(s.names, point), keyed(at.key, err))
}

func (s *scope) fail(at place, expr *formula.Expr, err error) {
	if err == nil || s.err != nil {
		return
	}
	var axes []string
	if expr != nil {
		axes = slices.DeleteFunc(slices.Clone(expr.Names()), func(name string) bool { return !slices.Contains(s.names, name) })
	}
	s.err = s.fault(at, axes, err)
}

func (s *scope) number(x *number) float64 {
	value, err := x.eval(s.values)
	s.fail(x.at, x.expr, err)
	return value
}

func (s *scope) whole(x *number, least, most int) int {
	value, err := whole(s.number(x), least, most)
	s.fail(x.at, x.expr, err)
	return value
}

// count returns a whole number of at least 1, or 0 if it was not given.
func (s *scope) count(x *number) int {
	if x == nil {
		return 0
	}
	return s.whole(x, 1, model.MaxNodes)
}

// share returns a number above 0 and at most 1, which is the default.
func (s *scope) share(x *number) float64 {
	if x == nil {
		return 1
	}
	value := s.number(x)
	if !(value > 0 && value <= 1) {
		s.fail(x.at, x.expr, fmt.Errorf("%s is not above 0 and at most 1; write 80%% as 0.8", decimal.Short(value)))
	}
	return value
}

func (s *scope) optional(x *number) *float64 {
	if x == nil {
		return nil
	}
	return new(s.number(x))
}

func (s *scope) numbers(xs []number) []float64 {
	var values []float64
	for i := range xs {
		values = append(values, s.number(&xs[i]))
	}
	return values
}

func (s *scope) matrix(rows [][]number) [][]float64 {
	values := make([][]float64, len(rows))
	for i, row := range rows {
		values[i] = s.numbers(row)
	}
	return values
}

// function returns nil for a function that was not given.
func (s *scope) function(f function) *formula.Func {
	if f.expr == nil {
		return nil
	}
	bound, err := f.expr.Bind(s.values, f.free...)
	s.fail(f.at, f.expr, err)
	return bound
}

// key tells apart the cells that differ in any of these axes.
func (s *scope) key(axes []string) (key [maxAxes]float64) {
	for i, name := range axes {
		key[i] = s.values[name]
	}
	return key
}
