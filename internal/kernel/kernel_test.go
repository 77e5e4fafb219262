package kernel

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// sameAtEveryLevel checks that compute gives the plain twin's result on each instruction set.
func sameAtEveryLevel(t *testing.T, name string, compute func() any) {
	t.Helper()
	defer func(level InstructionSet) { Level = level }(Level)
	Level = Plain
	want := compute()
	for _, Level = range Levels()[1:] {
		if got := compute(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s on %v:\n got %v\nwant %v", name, Level, got, want)
		}
	}
}

func bitsOf(x ...float64) []uint64 {
	words := make([]uint64, len(x))
	for i, v := range x {
		if math.IsNaN(v) {
			v = math.NaN()
		}
		words[i] = math.Float64bits(v)
	}
	return words
}

var specials = []float64{0, math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, 1e-310, -1, 1, 709.9, -745, -720, math.MaxFloat64}

func TestVectorTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 150 {
		x, y, counts := make([]float64, n), make([]float64, n), make([]int32, n)
		for i := range x {
			x[i], y[i], counts[i] = 20*rng.NormFloat64(), rng.Float64(), rng.Int32()
		}
		odd := slices.Clone(y)
		for i := range odd {
			if rng.IntN(30) == 0 {
				odd[i] = specials[rng.IntN(len(specials))]
			}
		}
		for name, f := range map[string]func(dst []float64){
			"Axpy":        func(dst []float64) { Axpy(0.3, x, dst) },
			"Mul":         func(dst []float64) { Mul(dst, x, dst) },
			"Affine":      func(dst []float64) { Affine(dst, x, 0.3, 7) },
			"Fill":        func(dst []float64) { Fill(dst, 7) },
			"AddDistance": func(dst []float64) { AddDistance(dst, x, 0.3, 1.1) },
			"Variances":   func(dst []float64) { Variances(dst, y) },
			"Polynomial":  func(dst []float64) { Polynomial(dst, y, []float64{0.3, -2, 1.1}) },
			"Exp":         func(dst []float64) { Exp(dst, x) },
			"Exp of odd":  func(dst []float64) { Exp(dst, dst) },
			"Log":         func(dst []float64) { Log(dst, dst) },
			"Logistic":    func(dst []float64) { Logistic(dst, x) },
		} {
			sameAtEveryLevel(t, name, func() any {
				dst := slices.Clone(odd)
				f(dst)
				return bitsOf(dst...)
			})
		}
		sameAtEveryLevel(t, "reductions", func() any {
			return bitsOf(Sum(x), Dot(x, y), SquaredDistance(counts, x), float64(SumCounts(counts)))
		})
	}
}

func TestAddDots(t *testing.T) {
	const rows, length, stride = 16, 20, 21
	rng := rand.New(rand.NewPCG(6, 6))
	values := make([]float64, (rows+2)*stride)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	factors := [][]float64{values[rows*stride:][:length], values[(rows+1)*stride:][:length]}
	sameAtEveryLevel(t, "AddDots", func() any {
		dots := slices.Repeat([]float64{1}, 2*rows)
		AddDots(dots[:rows], dots[rows:], factors[0], factors[1], values, stride)
		for k, got := range dots {
			want := 1 + Dot(factors[k/rows], values[k%rows*stride:])
			if math.Abs(got-want) > 1e-13 {
				t.Fatalf("%v: product %d is %v, want %v", Level, k, got, want)
			}
		}
		return dots
	})
}

func TestReductionsOfWholeNumbers(t *testing.T) {
	for n := range 40 {
		x, counts := make([]float64, n), make([]int32, n)
		for i := range x {
			x[i], counts[i] = float64(i+1), int32(2*i+2)
		}
		sum, squares := n*(n+1)/2, float64(n*(n+1)*(2*n+1)/6)
		if Sum(x) != float64(sum) || Dot(x, x) != squares || SquaredDistance(counts, x) != squares || SumCounts(counts) != 2*sum {
			t.Errorf("wrong sums of 1 to %d", n)
		}
	}
}

func TestExpAndLogAgreeWithMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	check := func(name string, x, got, want float64) {
		if !slices.Equal(bitsOf(got), bitsOf(want)) && !(math.Abs(got-want) <= 7e-16*math.Abs(want)+5e-324) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 100_000 {
		x := (2*rng.Float64() - 1) * math.Pow(700, 2*rng.Float64()-1)
		check("exp", x, ExpOf(x), math.Exp(x))
		check("log", math.Exp(x), LogOf(math.Exp(x)), math.Log(math.Exp(x)))
		p := math.Exp(-math.Abs(x))
		check("log1p", -p, Log1pOf(-p), math.Log1p(-p))
	}
	for _, x := range specials {
		check("exp", x, ExpOf(x), math.Exp(x))
		fraction, exponent := math.Frexp(x) // math.Log is wrong for subnormal numbers on amd64
		check("log", x, LogOf(x), math.Log(2*fraction)+float64(exponent-1)*math.Ln2)
	}
}

func TestProductsBracketTheProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	weight := func() float64 { return max(0, min(1, 1.2*rng.Float64()-0.1)) }
	var exact [3][TileColumns]float64
	columns := make([]ColumnWeights, len(exact))
	for class := range exact {
		var rounded [TileColumns]uint16
		for j := range rounded {
			exact[class][j] = weight()
			rounded[j] = uint16(WeightUnit * exact[class][j])
		}
		columns[class].Set(&rounded)
	}
	rows, rounded, classes := make([]float64, TileRows), make([]uint16, TileRows), make([]int32, TileRows)
	for r := range rows {
		rows[r], classes[r] = weight(), rng.Int32N(3)
		rounded[r] = uint16(WeightUnit * rows[r])
	}
	sameAtEveryLevel(t, "Products", func() any {
		low, high := make([]Threshold, TileRows*TileColumns), make([]Threshold, TileRows*TileColumns)
		Products(low, high, rounded, classes, columns)
		for k := range low {
			r, from, to := k/TileColumns, float64(Flip(low[k])), float64(Flip(high[k]))+1
			if level := 256 * rows[r] * exact[classes[r]][k%TileColumns]; level < from || level > to || to-from > 2 {
				t.Fatalf("%v: level %v is bracketed by %v and %v", Level, level, from, to)
			}
		}
		return [][]Threshold{low, high}
	})
}

func TestBitMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	src := make([]uint64, 3*64)
	for i := range src {
		src[i] = rng.Uint64()
	}
	sameAtEveryLevel(t, "Transpose", func() any {
		dst := make([]uint64, 2*64)
		Transpose(dst, 2, src, 3)
		for k := range 64 * 64 {
			if i, j := k/64, k%64; dst[2*i]>>j&1 != src[3*j]>>i&1 {
				t.Fatalf("%v: bit (%d, %d) is wrong", Level, i, j)
			}
		}
		return dst
	})
	for n := range 50 {
		sameAtEveryLevel(t, "CountCommon", func() any {
			ones := slices.Repeat([]uint64{math.MaxUint64}, n)
			if got := CountCommon(ones, ones); got != 64*n {
				t.Fatalf("%v: %d full words share %d bits", Level, n, got)
			}
			return CountCommon(src[:n], src[64:])
		})
	}
}

func TestSpread(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	threshold := func(a, b int) Threshold { return Threshold(31*a + 7*b + b/5 + 1) }
	for _, classes := range []int{1, 2, 15, 16, 17, 77, 128, 129, 255, 256, 257, 600} {
		for _, width := range []int{1, 33, TileColumns} {
			columns := make([]int32, width)
			for j := range columns {
				columns[j] = rng.Int32N(int32(classes))
			}
			columns[0] = int32(classes - 1)
			sameAtEveryLevel(t, "Spread", func() any {
				dst := make([]Threshold, classes*TileColumns)
				NewClassTable(classes, threshold).Spread(dst, columns)
				for a := range classes {
					for j, b := range columns {
						if got, want := dst[a*TileColumns+j], threshold(a, int(b)); got != want {
							t.Fatalf("%v, %d classes: %d against %d is %d, want %d", Level, classes, a, b, got, want)
						}
					}
					clear(dst[a*TileColumns:][width:TileColumns])
				}
				return dst
			})
		}
	}
}
