package chart

import (
	"fmt"
	"html"
	"io"
	"strings"

	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	// svgRoot replaces vgsvg's, which follows an XML prologue and has no title or fallback fonts.
	svgRoot = `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g"` +
		` font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round"><title>%[3]s</title>` +
		`<rect width="100%%" height="100%%" fill="#fff"/>`
	// svgFont is how vgsvg starts the style of every text.
	svgFont = "\n\t" + `style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`
)

// SVG writes the drawing as one svg element, which also fits inside an HTML page.
func (d *Drawing) SVG(w io.Writer) error {
	c := vgsvg.New(d.width, d.height)
	var lengths []any
	d.replay(c, func(t *recorder.FillString) {
		c.FillString(face(t.Size), t.Point, t.String)
		lengths = append(lengths, textWidth(t.String, t.Size))
	})
	var document strings.Builder
	_, _ = c.WriteTo(&document) // a builder cannot fail
	_, body, _ := strings.Cut(document.String(), `xlink">`)
	// Each text is given its length, so that a viewer with a wider font does not make texts collide.
	format := strings.NewReplacer("%", "%%", svgFont, ` textLength="%.1f" lengthAdjust="spacingAndGlyphs" xml:space="preserve" style="`)
	_, err := io.WriteString(w, fmt.Sprintf(svgRoot, d.width, d.height, html.EscapeString(d.title))+fmt.Sprintf(format.Replace(body), lengths...))
	return err
}
