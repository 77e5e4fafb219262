package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/kernel"
)

func value(src string) (float64, error) {
	e, err := Parse(src)
	if err != nil {
		return 0, err
	}
	return e.Value(map[string]float64{"n": 100, "a": 0.5})
}

func TestExactValues(t *testing.T) {
	for src, want := range map[string]float64{
		"10^-2": 0.01, "10^3": 1000, "10^-2.5": 0.0031622776601683794, "n^-a": 0.1, "1_000": 1000, "010": 10,
		"-2^2": -4, "(-2)^3": -8, "2**3**2": 512, "7/2": 3.5, "0^0": 1, "0^2.5": 0, "log10(1000)": 3, "log2(8)": 3,
		"min(3, 1, 2)": 1, "max(a, 0)": 0.5, "n > 50 ? 1 : 2": 1, "0 < a < 1": 1, "not (a == 0.5 or n < 3)": 0,
		"cos(pi)": -1, "sin(pi)": 0, "round(n^0.75)": 32, "logistic(0)": 0.5, "ifelse(0, 1, 2)": 2,
	} {
		got, err := value(src)
		if got != want || err != nil {
			t.Errorf("%s = %v, %v; want %v", src, got, err, want)
		}
	}
}

// The values are those of R, and of Python where it accepts the text.
func TestNotTakesTheRestOfItsClause(t *testing.T) {
	for src, want := range map[string]float64{
		"not n < 50": 1, "not n > 50": 0, "!n > 50": 0, "(not n) < 50": 1, "not a - 0.5": 1, "2 * !0 + 1": 0, "not not n > 50": 1,
		"not n > 50 or a < 1": 1, "not n < 50 and a > 1": 0, "not (n) > 500": 1, "ifelse(not n > 500, 3, 4)": 3,
		"not n > 500 ? 3 : 4": 3, "max(not max(n, 1) > 500, 0.5)": 1, "(n < 1) == (a > 1)": 1,
	} {
		got, err := value(src)
		if got != want || err != nil {
			t.Errorf("%s = %v, %v; want %v", src, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for src, want := range map[string]string{
		"1/0": "not a finite", "log(-1)": "not a finite", "(-8)^0.5": "not a finite", "m": `"m" is not known; the names here are a, n`,
		"now()": `"now" is not known`, "1 +": "unexpected end", "'a'": "not arithmetic", "exp(1, 2)": "takes 1",
		"a < 1 == n < 1": "add brackets", "n // 2": "not operators", "2n": "character", "": "unexpected end", strings.Repeat("(", 5000): "longer than",
	} {
		if _, err := value(src); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", src, err, want)
		}
	}
}

func TestReserved(t *testing.T) {
	for name, want := range map[string]bool{"beta": false, "e": false, "pi": true, "exp": true, "in": true, "true": true, "a-b": true} {
		if Reserved(name) != want {
			t.Errorf("Reserved(%q) is not %v", name, want)
		}
	}
}

var functions = map[string]func(u, v float64) float64{
	"1.5 * u^0.5":                       func(u, _ float64) float64 { return 1.5 * math.Sqrt(u) },
	"exp(-max(u, v))":                   func(u, v float64) float64 { return math.Exp(-max(u, v)) },
	"(u - v)^3 + (u - 0.5)^2 - v^-2":    func(u, v float64) float64 { return (u-v)*(u-v)*(u-v) + (u-0.5)*(u-0.5) - 1/(v*v) },
	"abs(u - v) < 0.2 ? u * 3 : v / u":  func(u, v float64) float64 { return map[bool]float64{true: 3 * u, false: v / u}[math.Abs(u-v) < 0.2] },
	"sin(9 * u) * cos(20 * v)":          func(u, v float64) float64 { return math.Sin(9*u) * math.Cos(20*v) },
	"floor(4 * u) == ceil(3 * v)":       func(u, v float64) float64 { return kernel.Indicator(math.Floor(4*u) == math.Ceil(3*v)) },
	"min(u, 0.5) < 0.5 and not (v > u)": func(u, v float64) float64 { return kernel.Indicator(u < 0.5 && v <= u) },
	"2^u + u^v + logit(v) + log10(u)":   func(u, v float64) float64 { return math.Exp2(u) + math.Pow(u, v) + math.Log(v/(1-v)) + math.Log10(u) },
	"1 / (u - 0.5)":                     func(u, _ float64) float64 { return 1 / (u - 0.5) },
}

func TestFuncValuesAndBounds(t *testing.T) {
	for src, want := range functions {
		rng := rand.New(rand.NewPCG(1, 1))
		f, err := ParseFunc(src)
		if err != nil {
			t.Fatal(err)
		}
		dyadic := func() Interval {
			parts := 1 << rng.IntN(6)
			k := float64(rng.IntN(parts))
			return Interval{Lo: k / float64(parts), Hi: (k + 1) / float64(parts)}
		}
		for trial := range 200 {
			a, b := dyadic(), dyadic()
			u, v, got := make([]float64, 1+3*trial), make([]float64, 1+3*trial), make([]float64, 1+3*trial)
			for i := range u {
				u[i], v[i] = a.Lo+(a.Hi-a.Lo)*rng.Float64(), b.Lo+(b.Hi-b.Lo)*rng.Float64()
			}
			f.Eval(got, u, v)
			bounds := f.Bounds(a, b)
			for i, value := range got {
				slack := 1e-13 * max(1, math.Abs(value))
				if !(math.Abs(value-want(u[i], v[i])) <= slack) || value < bounds.Lo-slack || value > bounds.Hi+slack {
					t.Fatalf("%s at (%v, %v) is %v, want %v within %v", src, u[i], v[i], value, want(u[i], v[i]), bounds)
				}
			}
		}
	}
}

func TestRoughOnlyAtJumpsAndKinks(t *testing.T) {
	for _, src := range []string{"u < 0.5", "abs(u - 0.5)", "min(u, 0.5)", "floor(2 * u)", "u > 0.5 ? u : 0"} {
		f, _ := ParseFunc(src)
		rough := func(lo, hi float64) bool { return f.Bounds(Interval{Lo: lo, Hi: hi}, Interval{}).Rough }
		got := []bool{rough(0.4, 0.6), rough(0, 0.5), rough(0.5, 1)}
		if !slices.Equal(got, []bool{true, false, false}) {
			t.Errorf("%s: rough around, below and above 0.5: %v", src, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for src := range functions {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		fn, err := ParseFunc(src)
		if err != nil {
			return
		}
		fn.At(0.3, 0.6)
		b := fn.Bounds(Interval{Lo: 0.25, Hi: 0.5}, Interval{Lo: 0, Hi: 1})
		if !(b.Lo <= b.Hi) {
			t.Errorf("%s has bounds %v", src, b)
		}
	})
}

func Example() {
	e, _ := Parse("beta * u^(beta - 1)")
	f, _ := e.Bind(map[string]float64{"beta": 3}, "u")
	fmt.Println(f.At(0.5, 0))
	// Output: 0.75
}
