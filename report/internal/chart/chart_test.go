package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simstudy/internal/testenv"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the command line can still choose another

func encoded(t interface{ Fatal(...any) }, encode func(io.Writer) error) *bytes.Buffer {
	var buffer bytes.Buffer
	if err := encode(&buffer); err != nil {
		t.Fatal(err)
	}
	return &buffer
}

func TestNumber(t *testing.T) {
	for v, want := range map[float64]string{
		0: "0", -0.25: "−0.25", 0.1 + 0.2: "0.3", 1234567: "1,234,567", 999.96: "1,000", 0.00012345: "0.000123",
		2e-7: "2×10^−7", 1e-5: "10^−5", -1.5e12: "−1.5×10^12", math.Inf(-1): "−∞",
	} {
		if got := Number(v, 3); got != want {
			t.Errorf("Number(%g) = %s, want %s", v, got, want)
		}
	}
	if got := Fixed(-0.004, 2) + " " + Fixed(-0.006, 2); got != "0.00 −0.01" {
		t.Errorf("Fixed gives %s", got)
	}
}

func TestTicks(t *testing.T) {
	for want, s := range map[string]span{
		"0 0.2 0.4 0.6 0.8 1":       {false, -0.045, 1.045},
		"−20 0 20 40 60":            {false, -30, 70},
		"2 5 10 20 50":              {true, 0.2, 1.8},
		"0.01 0.1 1 10":             {true, -2.2, 1.1},
		"10^−12 10^−10 10^−8 10^−6": {true, -12.5, -5},
	} {
		var labels []string
		for _, tick := range s.roundTicks(7) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("ticks of %v are %s, want %s", s, got, want)
		}
	}
}

func TestCurvesBreakAtGaps(t *testing.T) {
	f := frame{&scale{span: span{false, 0, 1}, end: 1}, &scale{span: span{true, 0, 1}, end: 1}}
	got := f.stretches([]float64{0, 1, 2, 3, 4, 5, 6}, []float64{1, 10, math.NaN(), 1, 0, 10, 1})
	if want := [][]point{{{0, 0}, {1, 1}}, {{5, 1}, {6, 0}}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("stretches are %v, want %v", got, want)
	}
}

// Whatever the numbers and the words, all that is drawn lies on the page and the SVG is well formed.
func TestAnyFigureStaysOnThePage(t *testing.T) {
	special := rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.MaxFloat64, -1e300, 5e-324, 0, 1, 1 + 1e-15})
	numbers := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), special), 3, 3)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.String().Draw(t, "words")
		x, y, high := numbers.Draw(t, "x"), numbers.Draw(t, "y"), numbers.Draw(t, "high")
		layers := []Layer{
			Line{X: x, Y: y}, Band{X: x, Low: y, High: high}, Points{X: x, Y: y, Low: y, High: high},
			Rule{At: y[0]}, Labels{{X: x[0], Y: y[0], Text: words}},
		}
		d := (&Figure{
			Title: words, Legend: [][]Key{{MarkerKey(words, Ink, Cross)}},
			X:      Axis{Label: words, Log: rapid.Bool().Draw(t, "log x")},
			Y:      Axis{Label: words, Log: rapid.Bool().Draw(t, "log y"), Free: true},
			Panels: slices.Repeat([]Panel{{words, layers}}, rapid.IntRange(1, 7).Draw(t, "panels")),
		}).Draw()
		for _, it := range d.items {
			var points []point
			switch it := it.(type) {
			case *shape:
				points = append(slices.Concat(it.paths...), it.circles...)
			case *text:
				points = []point{it.at}
			}
			for _, p := range points {
				if !(p.x >= 0 && p.x <= d.width && p.y >= 0 && p.y <= d.height) {
					t.Fatalf("%+v is off the page", it)
				}
			}
		}
		for decoder := xml.NewDecoder(encoded(t, d.SVG)); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
		}
	})
}

func sample() *Drawing {
	x := []float64{-2, -1, 0, 1}
	f := &Figure{Title: "χ² at ρ = 10^−2.5 (a\\b) <&> 😀", X: Axis{Label: "β"}, Y: Axis{Label: "Power"}, Panels: make([]Panel, 1)}
	for k, colour := range Palette {
		y := []float64{0, 1, 3, float64(k)}
		f.Panels[0].Layers = append(f.Panels[0].Layers,
			Band{x, []float64{0, 0, 2, y[3] - 0.4}, y, colour}, Line{x, y, colour, Stroke(k % 4)},
			Points{X: x, Y: y, Colour: colour, Marker: Marker(k)})
	}
	return f.Draw()
}

func poppler(t *testing.T, program string, arguments ...string) []byte {
	t.Helper()
	command := exec.Command(testenv.Program(t, program), arguments...)
	command.Stdin = encoded(t, sample().PDF)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestPDFKeepsItsText(t *testing.T) {
	text := string(poppler(t, "pdftotext", "-", "-"))
	for _, want := range []string{"χ² at ρ = 10", "−2.5", `(a\b) <&> □`, "β", "−1"} {
		if !strings.Contains(text, want) {
			t.Errorf("the PDF reads %q, without %q", text, want)
		}
	}
}

// Poppler's rendering of the PDF is an independent check of the PNG, and the other way round.
func TestPNGLooksLikeThePDF(t *testing.T) {
	decode := func(r io.Reader) image.Image {
		picture, err := png.Decode(r)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	ours, theirs := decode(encoded(t, sample().PNG)), decode(bytes.NewReader(poppler(t, "pdftoppm", "-r", "200", "-png", "-")))
	const block = 24 // pixels: enough to forgive how each smooths its edges
	darkest := 0.0
	for top := 0; top+block <= ours.Bounds().Dy(); top += block {
		for left := 0; left+block <= ours.Bounds().Dx(); left += block {
			area := image.Rect(left, top, left+block, top+block)
			a, b := meanColour(ours, area), meanColour(theirs, area)
			for channel := range a {
				if darkest = max(darkest, 1-a[channel]); math.Abs(a[channel]-b[channel]) > 0.06 {
					t.Fatalf("%v is %.2f in the PNG and %.2f in the PDF", area, a, b)
				}
			}
		}
	}
	if darkest < 0.3 {
		t.Errorf("both pictures are nearly blank")
	}
}

func meanColour(picture image.Image, area image.Rectangle) (mean [3]float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
			for channel, value := range []uint8{c.R, c.G, c.B} {
				mean[channel] += float64(value) / 255 / float64(area.Dx()*area.Dy())
			}
		}
	}
	return mean
}
