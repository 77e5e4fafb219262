package model

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxNodes is the largest number of nodes, so that a pair's index is exact in a float64.
const MaxNodes = 30_000_000

// ParamError says what is wrong with one parameter of a model.
type ParamError struct {
	Key string // the parameter, as a design file spells it
	Err error
}

func (e *ParamError) Error() string { return e.Key + ": " + e.Err.Error() }

func (e *ParamError) Unwrap() error { return e.Err }

func paramError(key, format string, args ...any) error {
	return &ParamError{key, fmt.Errorf(format, args...)}
}

// Adjust holds the options that all models share. They apply in the order of
// the fields, and nil leaves one out.
type Adjust struct {
	Density *float64 // sets the mean edge probability
	Scale   *float64 // multiplies every probability
	Keep    *float64 // keeps each pair with this probability and zeroes the rest; for independent edges
	Seed    uint64   // fixes the pairs kept, and Gaussian covariates
}

func orOne(x *float64) float64 {
	if x == nil {
		return 1
	}
	return *x
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func isWeight(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }

func (a Adjust) check(n int) error {
	switch {
	case n < 2 || n > MaxNodes:
		return paramError("n", "a graph has 2 to %d nodes, not %d", MaxNodes, n)
	case !isProbability(orOne(a.Density)):
		return paramError("density", "%g is not between 0 and 1", *a.Density)
	case !isWeight(orOne(a.Scale)):
		return paramError("scale", "%g is not a finite number of at least 0", *a.Scale)
	case !isProbability(orOne(a.Keep)):
		return paramError("keep", "%g is not between 0 and 1", *a.Keep)
	}
	return nil
}

// factor returns what Density and Scale multiply values by, given their mean,
// their peak, and the parameter that holds them.
func (a Adjust) factor(key string, mean, peak float64) (float64, error) {
	const rounding = 1e-12
	scale := orOne(a.Scale)
	factor := scale
	if a.Density != nil {
		if mean == 0 && *a.Density > 0 {
			return 0, paramError("density", "no factor gives a density of %g, as %s is 0 everywhere", *a.Density, key)
		}
		factor = scale * *a.Density / max(mean, math.SmallestNonzeroFloat64)
	}
	switch top := factor * peak; {
	case top <= 1+rounding:
		return factor, nil
	case a.Density != nil:
		return 0, paramError("density", "%g takes a probability to %.3g, above 1; the largest density that fits is %s",
			*a.Density, top, roundedDown(*a.Density/top))
	case a.Scale != nil:
		return 0, paramError("scale", "%g takes a probability to %.3g, above 1; the largest scale that fits is %s",
			scale, top, roundedDown(scale/top))
	default:
		return 0, paramError(key, "a probability reaches %.6g, above 1; lower it, or set a density", top)
	}
}

// roundedDown returns a limit to four digits, such that the printed value is allowed.
func roundedDown(limit float64) string {
	if limit == 0 {
		return "0"
	}
	unit := math.Pow(10, math.Floor(math.Log10(limit))-3)
	return strconv.FormatFloat(math.Floor(limit/unit+1e-9)*unit, 'g', 4, 64)
}

// key returns the key of a model with these adjustments and its own parameters.
func (a Adjust) key(name string, n int, parameters ...string) string {
	words := append([]string{name, "n=" + strconv.Itoa(n)}, parameters...)
	if a.Density != nil {
		words = append(words, numbers("density", *a.Density))
	}
	if orOne(a.Scale) != 1 {
		words = append(words, numbers("scale", *a.Scale))
	}
	if orOne(a.Keep) != 1 {
		words = append(words, a.maskKey())
	}
	return strings.Join(words, " ")
}

// numbers spells out a parameter, rounded to 12 digits.
func numbers(name string, values ...float64) string {
	text := []byte(name + "=")
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendFloat(text, value+0, 'g', 12, 64)
	}
	return string(text)
}

// digest returns a hash of rows of data.
func digest[T float64 | int32](rows ...[]T) string {
	hash, buffer := sha256.New(), make([]byte, 0, 4096)
	for _, row := range rows {
		for _, value := range row {
			if buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(float64(value)+0)); len(buffer) == cap(buffer) {
				hash.Write(buffer)
				buffer = buffer[:0]
			}
		}
	}
	hash.Write(buffer)
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}
