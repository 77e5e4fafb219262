package formula

import (
	"math"

	"simstudy/internal/kernel"
)

// Interval is the range of a function over a region.
type Interval struct {
	Lo, Hi float64
	Rough  bool // the function may have a jump or a kink inside the region
}

// Point returns the interval that holds x alone.
func Point(x float64) Interval { return Interval{Lo: x, Hi: x} }

var (
	wholeLine = Interval{math.Inf(-1), math.Inf(1), true}
	undecided = Interval{0, 1, true}
)

// Times returns the range of a product.
func (a Interval) Times(b Interval) Interval {
	result := Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	for _, corner := range [...][2]float64{{a.Lo, b.Lo}, {a.Lo, b.Hi}, {a.Hi, b.Lo}, {a.Hi, b.Hi}} {
		product := 0.0 // infinite ends are never reached, so 0 times one is 0
		if corner[0] != 0 && corner[1] != 0 {
			product = corner[0] * corner[1]
		}
		result.Lo, result.Hi = min(result.Lo, product), max(result.Hi, product)
	}
	return result
}

func (a Interval) straddlesZero() bool { return a.Lo < 0 && a.Hi > 0 }

func (a Interval) reciprocal() Interval {
	switch {
	case a.straddlesZero():
		return wholeLine
	case a.Hi > 0:
		return Interval{Lo: 1 / a.Hi, Hi: 1 / math.Abs(a.Lo)}
	default:
		return Interval{Lo: -1 / math.Abs(a.Hi), Hi: 1 / a.Lo}
	}
}

func (a Interval) abs() Interval {
	return Interval{max(0, a.Lo, -a.Hi), max(a.Hi, -a.Lo), a.straddlesZero()}
}

// wholePower returns the range of a to a whole power.
func (a Interval) wholePower(exponent float64) Interval {
	if exponent < 0 {
		return a.wholePower(-exponent).reciprocal()
	}
	if math.Mod(exponent, 2) == 0 {
		a = a.abs()
	}
	return Interval{Lo: wholePower(a.Lo, exponent), Hi: wholePower(a.Hi, exponent)}
}

// below reports whether a < b almost everywhere. A smooth function that is not
// constant stays at an end of its range almost nowhere.
func (a Interval) below(b Interval) bool {
	return a.Hi < b.Lo || a.Hi == b.Lo && !a.Rough && !b.Rough
}

// compareBounds returns the range of a comparison that has the given values on each side of a tie.
func compareBounds(ifLess, ifGreater float64) func(a, b Interval) Interval {
	return func(a, b Interval) Interval {
		switch {
		case a.below(b):
			return Point(ifLess)
		case b.below(a):
			return Point(ifGreater)
		default:
			return undecided
		}
	}
}

// truth returns the range of "a is not 0".
func (a Interval) truth() Interval {
	if a.Lo == a.Hi {
		return Point(kernel.Indicator(a.Lo != 0))
	}
	return compareBounds(1, 1)(a, Point(0))
}

func chooseBounds(condition, a, b Interval) Interval {
	switch condition.truth() {
	case Point(1):
		return a
	case Point(0):
		return b
	default:
		return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), true}
	}
}

func minBounds(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi), a.Hi > b.Lo && b.Hi > a.Lo}
}

func maxBounds(a, b Interval) Interval {
	return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi), a.Hi > b.Lo && b.Hi > a.Lo}
}

// stepBounds returns the range of a function that rounds to whole numbers.
func stepBounds(round func(float64) float64) func(a, _ Interval) Interval {
	return func(a, _ Interval) Interval {
		if !a.Rough { // the ends are almost never reached
			a.Lo, a.Hi = math.Nextafter(a.Lo, a.Hi), math.Nextafter(a.Hi, a.Lo)
		}
		return Interval{round(min(a.Lo, a.Hi)), round(max(a.Lo, a.Hi)), true}
	}
}

// sinusoidBounds returns the range of sin(x + π·phase).
func sinusoidBounds(phase float64) func(a, _ Interval) Interval {
	return func(a, _ Interval) Interval {
		from, to := a.Lo/math.Pi+phase, a.Hi/math.Pi+phase
		if !(to-from < 2) {
			return Interval{Lo: -1, Hi: 1}
		}
		reaches := func(turn float64) bool { return math.Ceil((from-turn)/2) <= math.Floor((to-turn)/2) }
		result := Interval{Lo: min(sinPi(from), sinPi(to)), Hi: max(sinPi(from), sinPi(to))}
		if reaches(0.5) {
			result.Hi = 1
		}
		if reaches(-0.5) {
			result.Lo = -1
		}
		return result
	}
}
