package chart

import (
	"image/color"
	"math"
)

// Colours of the furniture.
var (
	Ink   = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	Grey  = color.NRGBA{0x66, 0x66, 0x66, 0xff}
	faint = color.NRGBA{0xe8, 0xe8, 0xe8, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
)

// Palette tells series apart under the common kinds of colour blindness: Okabe
// and Ito's colours, with Tol's wine for their yellow, which fades on white.
var Palette = [...]color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x88, 0x22, 0x55, 0xff},
}

func opacity(colour color.NRGBA) float64 { return float64(colour.A) / math.MaxUint8 }

// tint mixes a share of a colour into white.
func tint(colour color.NRGBA, share float64) color.NRGBA {
	mix := func(channel uint8) uint8 { return uint8(math.Round(255 - share*float64(255-channel))) }
	return color.NRGBA{mix(colour.R), mix(colour.G), mix(colour.B), 0xff}
}

// Stroke is the look of a line.
type Stroke int

// The strokes.
const (
	Solid Stroke = iota
	Thin
	Dashed
	Dotted
)

func (s Stroke) shape(colour color.NRGBA, paths ...[]point) shape {
	line := shape{paths: paths, colour: colour, width: 0.7}
	switch s {
	case Solid:
		line.width = 1.1
	case Dashed:
		line.dashes = []float64{3, 2}
	case Dotted:
		line.dashes = []float64{1, 1.8}
	}
	return line
}

// Marker is the symbol of a point. There is one for each colour of [Palette],
// so that series also differ in print without colour.
type Marker int

// The markers.
const (
	Dot Marker = iota
	Triangle
	Square
	Diamond
	Cross
	Plus
	Ring
	Wedge
	Dash // for a reference value beside a point
)

// shape returns the marker at each of the centres.
func (m Marker) shape(colour color.NRGBA, radius float64, centres ...point) shape {
	s := shape{colour: colour, width: min(0.8, radius/2), radius: radius}
	if m == Dot {
		s.width = 0
	}
	for _, centre := range centres {
		switch m {
		case Dot, Ring:
			s.circles = append(s.circles, centre)
		case Triangle:
			s.paths = append(s.paths, polygon(centre, 1.4*radius, 3, 0))
		case Wedge:
			s.paths = append(s.paths, polygon(centre, 1.4*radius, 3, 0.5))
		case Square:
			s.paths = append(s.paths, polygon(centre, 1.25*radius, 4, 0.125))
		case Diamond:
			s.paths = append(s.paths, polygon(centre, 1.3*radius, 4, 0))
		case Dash:
			s.paths = append(s.paths, []point{{centre.x - 2.5*radius, centre.y}, {centre.x + 2.5*radius, centre.y}})
		case Cross, Plus:
			tips := polygon(centre, 1.35*radius, 4, 0.125*float64(Plus-m))
			s.paths = append(s.paths, []point{tips[0], tips[2]}, []point{tips[1], tips[3]})
		}
	}
	return s
}

// polygon returns a closed regular polygon whose first corner is a share of a turn from the top.
func polygon(centre point, radius float64, sides int, turn float64) []point {
	corners := make([]point, sides+1)
	for k := range sides {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(k)/float64(sides)))
		corners[k] = point{centre.x + radius*sin, centre.y - radius*cos}
	}
	corners[sides] = corners[0]
	return corners
}
