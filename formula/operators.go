package formula

import (
	"math"

	"simstudy/internal/kernel"
	"simstudy/internal/twofold"
)

// An operator is an operation of up to three arguments.
type operator struct {
	name   string
	arity  int
	scalar func(a, b, c float64) float64
	vector func(dst, a, b []float64) // optional: faster than scalar; dst may be a
	bounds func(a, b Interval) Interval
}

var operators = byName(
	&operator{"+", 2, func(a, b, _ float64) float64 { return a + b },
		func(dst, a, b []float64) { copy(dst, a); kernel.Axpy(1, b, dst) },
		func(a, b Interval) Interval { return Interval{Lo: a.Lo + b.Lo, Hi: a.Hi + b.Hi} }},
	&operator{"-", 2, func(a, b, _ float64) float64 { return a - b },
		func(dst, a, b []float64) { copy(dst, a); kernel.Axpy(-1, b, dst) },
		func(a, b Interval) Interval { return Interval{Lo: a.Lo - b.Hi, Hi: a.Hi - b.Lo} }},
	&operator{"*", 2, func(a, b, _ float64) float64 { return a * b }, kernel.Mul, Interval.Times},
	&operator{"/", 2, func(a, b, _ float64) float64 { return a / b }, nil,
		func(a, b Interval) Interval { return a.Times(b.reciprocal()) }},
	// Over slices and intervals the exponent is a whole constant: see simplified.
	&operator{"^", 2, func(a, b, _ float64) float64 { return power(a, b) }, wholePowers,
		func(a, b Interval) Interval { return a.wholePower(b.Lo) }},
	&operator{"abs", 1, func(a, _, _ float64) float64 { return math.Abs(a) }, nil,
		func(a, _ Interval) Interval { return a.abs() }},
	&operator{"min", 2, func(a, b, _ float64) float64 { return min(a, b) }, nil, minBounds},
	&operator{"max", 2, func(a, b, _ float64) float64 { return max(a, b) }, nil, maxBounds},

	increasing("exp", kernel.ExpOf, kernel.Exp),
	increasing("log", kernel.LogOf, kernel.Log),
	increasing("log2", logarithm(2), nil),
	increasing("log10", logarithm(10), nil),
	increasing("sqrt", math.Sqrt, nil),
	increasing("logistic", kernel.LogisticOf, kernel.Logistic),
	increasing("logit", kernel.LogitOf, nil),
	step("floor", math.Floor), step("ceil", math.Ceil), step("round", math.Round),
	sinusoid("sin", 0), sinusoid("cos", 0.5),

	comparison("<", 1, 0, 0), comparison("<=", 1, 1, 0), comparison("==", 0, 1, 0),
	comparison(">", 0, 0, 1), comparison(">=", 0, 1, 1), comparison("!=", 1, 0, 1),
	&operator{"and", 2, func(a, b, _ float64) float64 { return kernel.Indicator(a != 0 && b != 0) }, nil,
		func(a, b Interval) Interval { return minBounds(a.truth(), b.truth()) }},
	&operator{"or", 2, func(a, b, _ float64) float64 { return kernel.Indicator(a != 0 || b != 0) }, nil,
		func(a, b Interval) Interval { return maxBounds(a.truth(), b.truth()) }},
	&operator{"not", 1, func(a, _, _ float64) float64 { return kernel.Indicator(a == 0) }, nil,
		func(a, _ Interval) Interval { return chooseBounds(a, Point(0), Point(1)) }},
	&operator{name: "ifelse", arity: 3, scalar: func(condition, a, b float64) float64 {
		if condition != 0 {
			return a
		}
		return b
	}},
)

func byName(list ...*operator) map[string]*operator {
	table := map[string]*operator{}
	for _, op := range list {
		table[op.name] = op
	}
	return table
}

// increasing returns a smooth increasing function.
func increasing(name string, f func(float64) float64, vector func(dst, x []float64)) *operator {
	op := &operator{
		name: name, arity: 1,
		scalar: func(a, _, _ float64) float64 { return f(a) },
		bounds: func(a, _ Interval) Interval { return Interval{Lo: f(a.Lo), Hi: f(a.Hi)} },
	}
	if vector != nil {
		op.vector = func(dst, a, _ []float64) { vector(dst, a) }
	}
	return op
}

func step(name string, round func(float64) float64) *operator {
	return &operator{name, 1, func(a, _, _ float64) float64 { return round(a) }, nil, stepBounds(round)}
}

func sinusoid(name string, phase float64) *operator {
	return &operator{name, 1, func(a, _, _ float64) float64 { return sinPi(a/math.Pi + phase) }, nil, sinusoidBounds(phase)}
}

func comparison(name string, ifLess, ifEqual, ifGreater float64) *operator {
	scalar := func(a, b, _ float64) float64 {
		return kernel.Indicator(a < b)*ifLess + kernel.Indicator(a == b)*ifEqual + kernel.Indicator(a > b)*ifGreater
	}
	return &operator{name, 2, scalar, nil, compareBounds(ifLess, ifGreater)}
}

// expInRange reports whether twofold can take e to this power.
func expInRange(exponent float64) bool { return math.Abs(exponent) < 690 }

// power returns xʸ correctly rounded, so that 10^3 and 10^-2 are what a person would type.
func power(x, y float64) float64 {
	log := kernel.LogOf(math.Abs(x))
	switch {
	case y == 2:
		return x * x
	case x < 0 && y == math.Trunc(y):
		return wholePower(-1, y) * power(-x, y)
	case x > 0 && expInRange(log) && expInRange(y*log):
		return twofold.Log(x).Times(y).Exp().Float()
	case y == 0:
		return 1
	default:
		return kernel.ExpOf(y * kernel.LogOf(x))
	}
}

// wholePower returns x to a whole power, by repeated squaring.
func wholePower(x, exponent float64) float64 {
	result := 1.0
	for k := uint64(min(math.Abs(exponent), 0x1p62)); k > 0; k, x = k/2, x*x {
		if k&1 == 1 {
			result *= x
		}
	}
	if exponent < 0 {
		return 1 / result
	}
	return result
}

func wholePowers(dst, x, exponent []float64) {
	if exponent[0] == 2 {
		kernel.Mul(dst, x, x)
		return
	}
	for i := range dst {
		dst[i] = wholePower(x[i], exponent[0])
	}
}

// logarithm returns the logarithm to a base, which is exact at the base's powers.
func logarithm(base float64) func(float64) float64 {
	return func(x float64) float64 {
		result := kernel.LogOf(x) / kernel.LogOf(base)
		whole := math.Round(result)
		if math.Abs(result-whole) < 1e-12 && power(base, whole) == x {
			return whole
		}
		return result
	}
}

// sinPi returns sin(π·x).
func sinPi(x float64) float64 {
	turns := math.Round(x)
	angle := float64((x - turns) * math.Pi)
	square, sum := float64(angle*angle), 1.0
	for k := 22.0; k > 0; k -= 2 {
		sum = math.FMA(-square/(k*(k+1)), sum, 1)
	}
	return max(-1, min(1, wholePower(-1, math.Mod(turns, 2))*angle*sum))
}
