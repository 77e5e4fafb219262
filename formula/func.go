package formula

import (
	"math"
	"slices"
	"sync"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
)

// Func is a function of u, or of u and v. It is safe for concurrent use.
type Func struct {
	root  *node
	depth int
}

// Key spells out the function, with its constants rounded to 12 digits.
func (f *Func) Key() string { return f.root.format(12) }

// String spells out the function exactly.
func (f *Func) String() string { return f.root.format(-1) }

// Constant returns the function's value, if it uses neither u nor v.
func (f *Func) Constant() (value float64, ok bool) { return f.root.value, f.root.isConstant() }

// Flat reports whether the function has one value on the whole unit square, as 1 + 0·u has.
func (f *Func) Flat() bool {
	unit := Interval{Lo: 0, Hi: 1}
	bounds := f.Bounds(unit, unit)
	return bounds.Lo == bounds.Hi
}

// UsesV reports whether the function needs a second argument.
func (f *Func) UsesV() bool { return slices.Contains((&Expr{f.root}).Names(), "v") }

// chunk is how many points are evaluated together, few enough to stay in cache.
const chunk = 512

var scratchPool = sync.Pool{New: func() any { return new([]float64) }}

// Eval sets dst[i] to f(u[i], v[i]). v may be nil for a function of u alone.
// dst must not overlap u or v.
func (f *Func) Eval(dst, u, v []float64) {
	if v == nil {
		v = u
	}
	scratch := scratchPool.Get().(*[]float64)
	defer scratchPool.Put(scratch)
	*scratch = buffer.Resized(*scratch, chunk*f.depth)
	for from := 0; from < len(dst); from += chunk {
		to := min(from+chunk, len(dst))
		copy(dst[from:to], f.root.eval(dst[from:to], u[from:to], v[from:to], *scratch))
	}
}

// At returns f(u, v).
func (f *Func) At(u, v float64) float64 {
	var value [1]float64
	f.Eval(value[:], []float64{u}, []float64{v})
	return value[0]
}

// eval returns the node's values, in dst unless they are u or v themselves.
func (n *node) eval(dst, u, v, scratch []float64) []float64 {
	switch {
	case n.name == "u":
		return u
	case n.name == "v":
		return v
	case n.op == nil:
		kernel.Fill(dst, n.value)
		return dst
	case n.op.name == "*" && n.args[0].isConstant():
		kernel.Affine(dst, n.args[1].eval(dst, u, v, scratch), n.args[0].value, 0)
		return dst
	}
	a := n.args[0].eval(dst, u, v, scratch)
	b, c := a, a
	if len(n.args) > 1 {
		b = n.args[1].eval(scratch[:len(dst)], u, v, scratch[len(dst):])
	}
	if len(n.args) > 2 {
		c = n.args[2].eval(scratch[len(dst):2*len(dst)], u, v, scratch[2*len(dst):])
	}
	if n.op.vector != nil {
		n.op.vector(dst, a, b)
		return dst
	}
	for i := range dst {
		dst[i] = n.op.scalar(a[i], b[i], c[i])
	}
	return dst
}

// Bounds returns an interval that holds f(u, v), up to rounding, for almost all
// u and v in the given intervals. It is the whole line where f may be undefined.
func (f *Func) Bounds(u, v Interval) Interval { return f.root.bounds(u, v) }

func (n *node) bounds(u, v Interval) Interval {
	result := Point(n.value)
	switch {
	case n.name == "u":
		return u
	case n.name == "v":
		return v
	case n.op == nil:
	case n.op.name == "ifelse":
		return chooseBounds(n.args[0].bounds(u, v), n.args[1].bounds(u, v), n.args[2].bounds(u, v))
	default:
		a := n.args[0].bounds(u, v)
		b := a
		if len(n.args) > 1 {
			b = n.args[1].bounds(u, v)
		}
		if a.Lo == a.Hi && b.Lo == b.Hi {
			result = Point(n.op.scalar(a.Lo, b.Lo, 0))
		} else {
			result = n.op.bounds(a, b)
			result.Rough = (result.Rough || a.Rough || b.Rough) && result.Lo != result.Hi
		}
	}
	if math.IsNaN(result.Lo) || math.IsNaN(result.Hi) {
		return wholeLine
	}
	return result
}
