package chart

import (
	"image/color"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Sizes of type, in points.
const (
	titleSize = 11
	labelSize = 9
	tickSize  = 8
	noteSize  = 7.5
)

// digitHeight is a share of the size of type.
const digitHeight = 0.7

// face is Liberation Sans, which has Greek and the widths of Arial and Helvetica.
func face(size vg.Length) font.Face {
	return font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, size)
}

// textStyle sets a text on its baseline.
func textStyle(size vg.Length, colour color.NRGBA, align text.XAlignment) text.Style {
	return text.Style{Color: colour, Font: font.Font{Size: size}, XAlign: align, Handler: typesetter{}}
}

// centred sets a text with the middle of its digits at its position.
func centred(size vg.Length, colour color.NRGBA, align text.XAlignment) text.Style {
	style := textStyle(size, colour, align)
	style.YAlign = text.YCenter
	return style
}

// typesetter is a [text.Handler] for single lines, which reach from the baseline
// to the top of a digit. It raises the exponent of 10^−2.5 or n^-a, and has no other markup.
type typesetter struct{}

func (typesetter) Cache() *font.Cache          { return font.DefaultCache }
func (typesetter) Lines(words string) []string { return []string{words} }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: digitHeight * f.Size, Height: digitHeight * f.Size}
}

func (typesetter) Box(words string, f font.Font) (width, height, depth vg.Length) {
	return textWidth(words, f.Size), digitHeight * f.Size, 0
}

func (typesetter) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	at = at.Add(vg.Point{X: vg.Length(style.XAlign) * style.Width(words), Y: vg.Length(style.YAlign) * style.Height(words)})
	for _, r := range runs(printable(words), style.Font.Size) {
		if r.words != "" && r.size > 0 {
			c.FillString(face(r.size), vg.Point{X: at.X, Y: at.Y + r.rise}, r.words)
			at.X += textWidth(r.words, r.size)
		}
	}
}

// run is a stretch of text in one size.
type run struct {
	words      string
	size, rise vg.Length
}

var exponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d)](\^)[−-]?(?:\d+(?:\.\d+)?|\pL+)`) })

func runs(words string, size vg.Length) (all []run) {
	start := 0
	for _, match := range exponent().FindAllStringSubmatchIndex(words, -1) {
		all = append(all, run{words[start:match[2]], size, 0}, run{strings.Replace(words[match[3]:match[1]], "-", "−", 1), 0.75 * size, 0.35 * size})
		start = match[1]
	}
	return append(all, run{words[start:], size, 0})
}

// textWidth adds up the characters one by one, because a PDF does not kern them.
func textWidth(words string, size vg.Length) (width vg.Length) {
	for _, r := range runs(words, size) {
		for _, character := range r.words {
			width += r.size * advance(character)
		}
	}
	return width
}

var advances sync.Map // rune → vg.Length

// advance returns the width of a character as a share of the size of type.
func advance(character rune) vg.Length {
	width, known := advances.Load(character)
	if !known {
		unit := face(1)
		width = unit.Width(string(character))
		advances.Store(character, width)
	}
	return width.(vg.Length)
}

// printable turns the characters that XML forbids, and other controls, into spaces.
func printable(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, words)
}

// inTypeface marks the characters that the typeface lacks.
func inTypeface(words string) string {
	typeface := face(labelSize).Face
	return strings.Map(func(r rune) rune {
		index, _ := typeface.GlyphIndex(nil, r)
		if index == 0 {
			return '□'
		}
		return r
	}, words)
}

// shorten cuts the middle out of a text that is too wide, since names tend to differ at their ends.
func shorten(words string, size, width vg.Length) string {
	letters := []rune(words)
	for keep := min(len(letters)/2, max(0, int(width/size*2))); keep >= 0 && textWidth(words, size) > width; keep-- {
		words = string(letters[:keep]) + "…" + string(letters[len(letters)-keep:])
	}
	return words
}

// wrap breaks a text into at most maxLines no wider than width, but not at a no-break space.
func wrap(words string, size, width vg.Length, maxLines int) (lines []string) {
	for word := range strings.FieldsFuncSeq(printable(words), func(r rune) bool { return r == ' ' }) {
		last := len(lines) - 1
		if last >= 0 && textWidth(lines[last]+" "+word, size) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, size, width))
		}
	}
	return lines[:min(len(lines), maxLines)]
}
