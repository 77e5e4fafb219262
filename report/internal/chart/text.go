package chart

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Sizes of type, in points.
const (
	titleSize = 11
	labelSize = 9
	tickSize  = 8
	noteSize  = 7.5
)

// typeface is Liberation Sans, which has Greek and the widths of Arial and Helvetica.
var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

// em is the size at which glyphs are measured and outlined.
const em = fixed.Int26_6(2048)

// glyph is a character of the typeface, in units of [em].
type glyph struct {
	advance fixed.Int26_6
	outline sfnt.Segments
	missing bool
}

var glyphs sync.Map // rune → *glyph

func glyphOf(r rune) *glyph {
	if g, ok := glyphs.Load(r); ok {
		return g.(*glyph)
	}
	// On failure these give the box that stands for a missing character, or nothing.
	index, _ := typeface().GlyphIndex(nil, r)
	g := &glyph{missing: index == 0}
	g.advance, _ = typeface().GlyphAdvance(nil, index, em, font.HintingNone)
	g.outline, _ = typeface().LoadGlyph(nil, index, em, nil)
	glyphs.Store(r, g)
	return g
}

// run is a stretch of text in one size.
type run struct {
	words      string
	size, rise float64
}

var powerOfTen = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`10(\^)−?\d+(?:\.\d+)?`) })

// runs splits a text so that the exponent of 10^−2.5 is raised. There is no other markup.
func runs(words string, size float64) []run {
	var all []run
	for strings.Contains(words, "^") {
		match := powerOfTen().FindStringSubmatchIndex(words)
		if match == nil {
			break
		}
		all = append(all, run{words[:match[2]], size, 0}, run{words[match[3]:match[1]], 0.75 * size, 0.35 * size})
		words = words[match[1]:]
	}
	if words != "" {
		all = append(all, run{words, size, 0})
	}
	return all
}

func (r run) width() float64 {
	var total fixed.Int26_6
	for _, character := range r.words {
		total += glyphOf(character).advance
	}
	return float64(total) / float64(em) * r.size
}

func textWidth(words string, size float64) float64 {
	total := 0.0
	for _, r := range runs(words, size) {
		total += r.width()
	}
	return total
}

// eachRun visits the runs of t with their starts, before any rotation.
func (t *text) eachRun(visit func(r run, start point)) {
	x := t.at.x - t.anchor*textWidth(t.words, t.size)
	for _, r := range runs(t.words, t.size) {
		visit(r, point{x, t.at.y - r.rise})
		x += r.width()
	}
}

// printable turns control characters into spaces.
func printable(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, words)
}

// inTypeface marks the characters that the typeface lacks.
func inTypeface(words string) string {
	return strings.Map(func(r rune) rune {
		if glyphOf(r).missing {
			return '□'
		}
		return r
	}, words)
}

// shorten cuts the middle out of a text that is too wide, since names tend to differ at their ends.
func shorten(words string, size, width float64) string {
	if textWidth(words, size) <= width {
		return words
	}
	letters := []rune(words)
	for keep := min(len(letters)/2, int(width/size*2)); keep > 0; keep-- {
		short := string(letters[:keep]) + "…" + string(letters[len(letters)-keep:])
		if textWidth(short, size) <= width {
			return short
		}
	}
	return "…"
}

// wrap breaks a text into lines no wider than width, but not at a no-break space.
func wrap(words string, size, width float64) []string {
	var lines []string
	for word := range strings.FieldsFuncSeq(printable(words), func(r rune) bool { return r == ' ' }) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word, size) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, size, width))
		}
	}
	return lines
}
