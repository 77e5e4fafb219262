package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// Axis describes one direction of a figure's panels.
type Axis struct {
	Label   string
	Log     bool
	Include []float64 // values to show, whatever the data
	Ticks   []Tick    // used in place of round numbers if their labels fit
	// Categories, if any, name the positions 0, 1, …, from the left or the top.
	Categories []string
	Free       bool // each panel has its own range
	Bare       bool // it has no ticks
}

// Tick is a labelled position on an axis.
type Tick = plot.Tick

// setRange makes an axis hold those of the values that it can show, with a margin about them.
func (a Axis) setRange(axis *plot.Axis, values []float64) {
	if a.Categories != nil {
		axis.Min, axis.Max = -0.5, float64(len(a.Categories))-0.5
		return
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range slices.Concat(values, a.Include) {
		if a.Log {
			v = math.Log10(v)
		}
		if math.Abs(v) <= 1e300 {
			low, high = min(low, v), max(high, v)
		}
	}
	if low > high {
		low, high = 0, 1
	}
	pad, size := 0.045*(high-low), max(-low, high)
	if a.Log || size < 1e-290 {
		size = 1
	}
	if pad <= 1e-10*size { // too flat to label
		pad = size / 2
	}
	axis.Min, axis.Max = low-pad, high+pad
	if a.Log {
		axis.Scale = plot.LogScale{}
		axis.Min, axis.Max = math.Pow(10, min(max(axis.Min, -307), 307)), math.Pow(10, min(max(axis.Max, -306), 308))
	}
}

// shows reports whether v is in the range of an axis.
func shows(axis *plot.Axis, v float64) bool { return v >= axis.Min && v <= axis.Max }

// setTicks labels an axis of the given length, on which a label takes up room,
// and reports whether the labels keep clear of each other.
func (a Axis) setTicks(axis *plot.Axis, length vg.Length, room func(label string) vg.Length) bool {
	try := func(ticks []Tick) bool {
		ticks = slices.DeleteFunc(ticks, func(t Tick) bool {
			return !shows(axis, t.Value) || a.Categories == nil && room(t.Label)/2 > length*vg.Length(1-axis.Norm(t.Value))+maxOverhang
		})
		axis.Tick.Marker = plot.ConstantTicks(ticks)
		for k := 1; k < len(ticks); k++ {
			apart := length * vg.Length(math.Abs(axis.Norm(ticks[k].Value)-axis.Norm(ticks[k-1].Value)))
			if apart < (room(ticks[k].Label)+room(ticks[k-1].Label))/2 {
				return false
			}
		}
		return len(ticks) > 0
	}
	if a.Bare {
		return true
	}
	if a.Categories != nil {
		var ticks []Tick
		for k, name := range a.Categories {
			ticks = append(ticks, Tick{Value: float64(k), Label: shorten(name, tickSize, maxTickWidth)})
		}
		return try(ticks)
	}
	fit := try(slices.Clone(a.Ticks))
	for most := 7.0; !fit && most >= 2; most-- {
		fit = try(roundTicks(axis.Min, axis.Max, a.Log, most))
	}
	return fit
}

func ticksOf(axis *plot.Axis) []Tick { return axis.Tick.Marker.Ticks(axis.Min, axis.Max) }

// roundTicks returns ticks at round numbers, with fewer than most gaps between them.
// Gonum's own aim at three labels, or one a decade, whatever the room.
func roundTicks(low, high float64, log bool, most float64) (ticks []Tick) {
	add := func(v float64) {
		if v >= low && v <= high {
			ticks = append(ticks, Tick{Value: v, Label: Number(v, 12)})
		}
	}
	first, last := math.Log10(low), math.Log10(high)
	switch {
	case !log || last-first < 1:
		least := (high - low) / most
		unit := math.Pow10(int(math.Floor(math.Log10(least))))
		mantissas := []float64{1, 2, 5, 10, 20}
		k, _ := slices.BinarySearch(mantissas, least/unit)
		eachMultiple(low, high, mantissas[k]*unit, add)
	case last-first < most/3:
		eachMultiple(first-1, last, 1, func(exponent float64) {
			for _, mantissa := range []float64{1, 2, 5} {
				add(mantissa * math.Pow10(int(exponent)))
			}
		})
	default:
		eachMultiple(first, last, math.Ceil((last-first)/most), func(exponent float64) {
			tick := Tick{Value: math.Pow10(int(exponent)), Label: "10^" + Number(exponent, 3)}
			if first >= -4 && last <= 5 {
				tick.Label = Number(tick.Value, 12)
			}
			ticks = append(ticks, tick)
		})
	}
	return ticks
}

func eachMultiple(low, high, step float64, visit func(float64)) {
	for k := math.Ceil(low / step); k*step <= high; k++ {
		visit(k * step)
	}
}
