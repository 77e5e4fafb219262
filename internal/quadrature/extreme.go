package quadrature

import (
	"cmp"
	"math"
	"slices"

	"simstudy/formula"
)

// Extreme is a function's value at a point.
type Extreme struct{ Value, U, V float64 }

// Extremes searches the square of u and v in (lo, hi), by branch and bound, for
// the largest value of f and for its lowest value if that is negative. If it
// meets a point at which f is undefined, the lowest value is NaN.
func Extremes(f *formula.Func, lo, hi float64) (lowest, highest Extreme) {
	highest = search(f, panel{lo, hi}, 1, math.Inf(-1))
	lowest = search(f, panel{lo, hi}, -1, 0)
	if math.IsNaN(highest.Value) {
		lowest = highest
	}
	return lowest, highest
}

// search maximises sign·f, over the boxes in which it could exceed floor.
func search(f *formula.Func, side panel, sign, floor float64) Extreme {
	const maxBoxes = 3000
	type box struct {
		u, v         panel
		bound, value float64
	}
	var boxes []box // by rising bound
	best := Extreme{Value: math.Inf(-int(sign))}
	visit := func(u, v panel) {
		value := f.At(u.middle(), v.middle())
		if math.IsNaN(value) || sign*value > sign*best.Value {
			best = Extreme{value, u.middle(), v.middle()}
		}
		bounds := f.Bounds(u.interval(), v.interval())
		bound := max(sign*bounds.Lo, sign*bounds.Hi)
		if max(u.width(), v.width()) > minWidth/4 && bound > floor {
			// Among equal bounds, as along an infinite edge, the highest centre comes first.
			b := box{u, v, bound, sign * value}
			at, _ := slices.BinarySearchFunc(boxes, b, func(a, b box) int {
				return cmp.Or(cmp.Compare(a.bound, b.bound), cmp.Compare(a.value, b.value), -1)
			})
			boxes = slices.Insert(boxes, at, b)
		}
	}
	if f.UsesV() {
		visit(side, side)
	} else {
		visit(side, panel{})
	}
	for visited := 0; visited < maxBoxes && len(boxes) > 0; visited += 2 {
		top := boxes[len(boxes)-1]
		boxes = boxes[:len(boxes)-1]
		if !(top.bound-sign*best.Value > 1e-13*math.Abs(best.Value)) {
			break
		}
		a, b := top.u.halves()
		if top.u.width() >= top.v.width() {
			visit(a, top.v)
			visit(b, top.v)
		} else {
			a, b = top.v.halves()
			visit(top.u, a)
			visit(top.u, b)
		}
	}
	return best
}
