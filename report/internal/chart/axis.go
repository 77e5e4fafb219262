package chart

import (
	"math"
	"slices"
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
}

// Tick is a labelled position on an axis.
type Tick struct {
	Value float64
	Label string
}

// span is the range of an axis, in logarithms if the axis is logarithmic.
type span struct {
	log       bool
	low, high float64
}

func (a Axis) newSpan() span {
	s := span{a.Log, math.Inf(1), math.Inf(-1)}
	s.cover(a.Include...)
	return s
}

// transform returns NaN for a value that the axis cannot show.
func (s *span) transform(v float64) float64 {
	if s.log {
		v = math.Log10(v)
	}
	if math.Abs(v) > 1e300 {
		return math.NaN()
	}
	return v
}

func (s *span) cover(values ...float64) {
	for _, v := range values {
		if v = s.transform(v); !math.IsNaN(v) {
			s.low, s.high = min(s.low, v), max(s.high, v)
		}
	}
}

// pad leaves a margin about the data, and gives an empty or flat span some width.
func (s *span) pad() {
	if s.low > s.high {
		s.low, s.high = 0, 1
	}
	margin := 0.045 * (s.high - s.low)
	if size := max(math.Abs(s.low), math.Abs(s.high)); margin <= 1e-10*size || margin < 1e-300 {
		margin = 0.5 * size
		if s.log || size < 1e-290 {
			margin = 0.5
		}
	}
	s.low, s.high = s.low-margin, s.high+margin
}

// scale places the values of a span on the page.
type scale struct {
	span
	start, end float64 // where low and high lie
	ticks      []Tick
}

func (s *scale) place(v float64) float64 {
	return s.start + (s.transform(v)-s.low)/(s.high-s.low)*(s.end-s.start)
}

// newScale fits an axis of the given length to its data. room is the length that a label takes up.
func (a Axis) newScale(data span, length float64, room func(label string) float64) *scale {
	s := &scale{span: data, end: length}
	if a.Categories != nil {
		s.span = span{low: -0.5, high: float64(len(a.Categories)) - 0.5}
		for k, name := range a.Categories {
			s.ticks = append(s.ticks, Tick{float64(k), shorten(name, tickSize, maxTickWidth)})
		}
		return s
	}
	s.pad()
	outside := func(t Tick) bool {
		at := s.place(t.Value)
		return !(at >= 0 && at <= length)
	}
	if s.ticks = slices.DeleteFunc(slices.Clone(a.Ticks), outside); len(s.ticks) > 0 && s.fits(room) {
		return s
	}
	for most := 7; ; most-- {
		if s.ticks = slices.DeleteFunc(s.roundTicks(most), outside); s.fits(room) || most == 2 {
			return s
		}
	}
}

// fits reports whether the labels of the ticks keep clear of each other.
func (s *scale) fits(room func(label string) float64) bool {
	for k := 1; k < len(s.ticks); k++ {
		a, b := s.ticks[k-1], s.ticks[k]
		if math.Abs(s.place(b.Value)-s.place(a.Value)) < (room(a.Label)+room(b.Label))/2 {
			return false
		}
	}
	return true
}

// roundTicks returns ticks at round numbers, with fewer than most gaps between them.
func (s *span) roundTicks(most int) []Tick {
	var ticks []Tick
	add := func(v float64) { ticks = append(ticks, Tick{v, Number(v, 12)}) }
	switch decades := s.high - s.low; {
	case !s.log:
		eachMultiple(s.low, s.high, roundStep(decades/float64(most)), add)
	case decades < 1 && math.Abs(s.low) < 290:
		low, high := math.Pow(10, s.low), math.Pow(10, s.high)
		eachMultiple(low, high, roundStep((high-low)/float64(most)), add)
	case decades < float64(most)/3:
		eachMultiple(s.low-1, s.high, 1, func(exponent float64) {
			for _, mantissa := range []float64{1, 2, 5} {
				if at := exponent + math.Log10(mantissa); at >= s.low && at <= s.high {
					add(mantissa * math.Pow10(int(exponent)))
				}
			}
		})
	default:
		eachMultiple(s.low, s.high, math.Ceil(decades/float64(most)), func(exponent float64) {
			if add(math.Pow10(int(exponent))); s.low < -4 || s.high > 5 {
				ticks[len(ticks)-1].Label = "10^" + Number(exponent, 3)
			}
		})
	}
	return ticks
}

// roundStep returns the smallest of 1, 2 and 5 times a power of ten that is at least step.
func roundStep(step float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(step))))
	for _, mantissa := range []float64{1, 2, 5} {
		if mantissa*unit >= step {
			return mantissa * unit
		}
	}
	return 10 * unit
}

func eachMultiple(low, high, step float64, visit func(float64)) {
	for k := math.Ceil(low / step); k*step <= high; k++ {
		visit(k * step)
	}
}
