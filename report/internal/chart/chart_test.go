package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
	"pgregory.net/rapid"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
)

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
		got := Number(v, 3)
		if got != want {
			t.Errorf("Number(%g) = %s, want %s", v, got, want)
		}
	}
	got := Fixed(-0.004, 2) + " " + Fixed(-0.006, 2)
	if got != "0.00 −0.01" {
		t.Errorf("Fixed gives %s", got)
	}
}

func TestTicks(t *testing.T) {
	for want, s := range map[string]struct {
		log       bool
		low, high float64 // in logarithms if log
	}{
		"0 0.2 0.4 0.6 0.8 1":       {false, -0.045, 1.045},
		"−20 0 20 40 60":            {false, -30, 70},
		"2 5 10 20 50":              {true, 0.2, 1.8},
		"0.01 0.1 1 10":             {true, -2.2, 1.1},
		"10^−12 10^−10 10^−8 10^−6": {true, -12.5, -5},
	} {
		if s.log {
			s.low, s.high = math.Pow(10, s.low), math.Pow(10, s.high)
		}
		var labels []string
		for _, tick := range roundTicks(s.low, s.high, s.log, 7) {
			labels = append(labels, tick.Label)
		}
		got := strings.Join(labels, " ")
		if got != want {
			t.Errorf("ticks of %v are %s, want %s", s, got, want)
		}
	}
}

func TestCurvesBreakAtGaps(t *testing.T) {
	a := area{draw.NewCanvas(nil, 6, 1), &plot.Plot{
		X: plot.Axis{Max: 6, Scale: plot.LinearScale{}}, Y: plot.Axis{Min: 1, Max: 10, Scale: plot.LogScale{}},
	}}
	got := a.stretches([]float64{0, 1, 2, 3, 4, 5, 6}, []float64{1, 10, math.NaN(), 1, 0, 10, 1})
	want := [][]vg.Point{{{X: 0, Y: 0}, {X: 1, Y: 1}}, {{X: 5, Y: 1}, {X: 6, Y: 0}}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("stretches are %v, want %v", got, want)
	}
}

// Whatever the numbers and the words, all that is drawn lies on the page and the SVG is well formed.
func TestAnyFigureStaysOnThePage(t *testing.T) {
	special := rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.MaxFloat64, -1e300, 5e-324, 0, 1, 1 + 1e-15})
	numbers := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), special), 3, 3)
	testkit.Property(t, func(t *rapid.T) {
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
		points, _ := marks(d)
		checkOnPage(t, d, points)
		for decoder := xml.NewDecoder(encoded(t, d.SVG)); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
		}
	})
}

// marks returns the points of a drawing's paths with the ends of its texts, and the boxes of its level texts.
func marks(d *Drawing) (points []vg.Point, boxes []vg.Rectangle) {
	var origin vg.Point
	var angle float64
	for _, action := range d.actions {
		var path vg.Path
		switch a := action.(type) {
		case *recorder.Translate:
			origin = a.Point
		case *recorder.Rotate:
			angle = a.Angle
		case *recorder.Pop:
			origin, angle = vg.Point{}, 0
		case *recorder.Fill:
			path = a.Path
		case *recorder.Stroke:
			path = a.Path
		case *recorder.FillString:
			box := vg.Rectangle{Min: a.Point, Max: a.Point.Add(vg.Point{X: textWidth(a.String, a.Size), Y: digitHeight * a.Size})}
			sin, cos := vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
			for _, p := range []vg.Point{box.Min, box.Max} {
				points = append(points, origin.Add(vg.Point{X: cos*p.X - sin*p.Y, Y: sin*p.X + cos*p.Y}))
			}
			if angle == 0 {
				boxes = append(boxes, box)
			}
		}
		for _, part := range path {
			points = append(points, part.Pos)
		}
	}
	return points, boxes
}

func checkOnPage(t interface{ Fatalf(string, ...any) }, d *Drawing, points []vg.Point) {
	for _, p := range points {
		if !(p.X >= 0 && p.X <= d.width && p.Y <= 0 && p.Y >= -d.height) {
			t.Fatalf("%v is off a page of %g by %g", p, d.width, d.height)
		}
	}
}

func TestTextsKeepClearOfEachOther(t *testing.T) {
	long := strings.Repeat("a long name ", 9)
	names := []string{long, "b", "10^−2.5", long}
	crowd := []Layer{Points{X: []float64{0, 1e6}, Y: []float64{0, 1e-7}}, slices.Repeat(Labels{{Text: "low"}, {X: 1e6, Y: 1e-7, Text: "high"}}, 3)}
	for name, f := range map[string]Figure{
		"shared":    {Panels: slices.Repeat([]Panel{{long, crowd}}, 7)},
		"free":      {X: Axis{Free: true}, Y: Axis{Free: true}, Panels: slices.Repeat([]Panel{{long, crowd}}, 7)},
		"table":     {X: Axis{Categories: names}, Y: Axis{Categories: names}, Panels: slices.Repeat([]Panel{{long, []Layer{Tiles{{Text: "−1,234,567"}, {Column: 1, Text: "−1,234,567"}}}}}, 3)},
		"empty":     {Panels: make([]Panel, 2)},
		"no panels": {},
	} {
		t.Run(name, func(t *testing.T) {
			f.Title, f.Subtitle, f.Note, f.X.Label, f.Y.Label = long, long, long+long, long, long
			f.Legend = [][]Key{slices.Repeat([]Key{BandKey(long[:40], Ink)}, 5)}
			d := f.Draw()
			points, boxes := marks(d)
			checkOnPage(t, d, points)
			for k, a := range boxes {
				for _, b := range boxes[:k] {
					if min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X) > 0.01 && min(a.Max.Y, b.Max.Y) > max(a.Min.Y, b.Min.Y) {
						t.Errorf("texts at %v and %v overlap", a, b)
					}
				}
			}
		})
	}
}

// SVG edits what vgsvg writes, so this also notices if that changes.
func TestSVGFitsInAPage(t *testing.T) {
	const words = `100%d <b>&amp;</b> $x_1$ xlink">`
	svg := encoded(t, (&Figure{Title: words, Note: "10^−2.5 of them"}).Draw().SVG).String()
	var document struct {
		Title string `xml:"title"`
		Texts []struct {
			Words  string  `xml:",chardata"`
			Length float64 `xml:"textLength,attr"`
		} `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(svg), &document); err != nil {
		t.Fatal(err)
	}
	got := []string{document.Title}
	for _, text := range document.Texts {
		if text.Length > 0 {
			got = append(got, text.Words)
		}
	}
	want := []string{words, words, "10", "−2.5", " of them"}
	if !slices.Equal(got, want) {
		t.Errorf("the title and the texts with a length are %q, want %q", got, want)
	}
	if !strings.HasPrefix(svg, "<svg ") || !strings.HasSuffix(svg, "</svg>\n") || strings.Count(svg, "font-family") != 1 {
		t.Errorf("not one svg element with one list of fonts:\n%s", svg)
	}
}

func TestConcurrentDrawingsAreTheSame(t *testing.T) {
	shared, files := sample(), make([]bytes.Buffer, 4)
	var group sync.WaitGroup
	for k := range files {
		group.Go(func() {
			d := []*Drawing{shared, sample()}[k%2]
			if err := errors.Join(d.SVG(&files[k]), d.PDF(&files[k]), d.PNG(&files[k])); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for k := range files {
		if !bytes.Equal(files[k].Bytes(), files[0].Bytes()) {
			t.Errorf("drawing %d differs", k)
		}
	}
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
				darkest = max(darkest, 1-a[channel])
				if math.Abs(a[channel]-b[channel]) > 0.06 {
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
