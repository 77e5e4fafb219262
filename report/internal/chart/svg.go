package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
)

// SVG writes the drawing as one svg element, which also fits inside an HTML page.
func (d *Drawing) SVG(w io.Writer) error {
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%.0[1]fpt" height="%.0[2]fpt" viewBox="0 0 %.0[1]f %.0[2]f"`+
		` font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round"><title>`, d.width, d.height)
	c.escape(printable(d.title))
	c.WriteString("</title>\n" + `<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	d.replay(&c)
	c.WriteString("</svg>\n")
	_, err := c.WriteTo(w)
	return err
}

type svgCanvas struct{ bytes.Buffer }

func (c *svgCanvas) escape(words string) {
	_ = xml.EscapeText(c, []byte(words)) // a buffer cannot fail
}

func (c *svgCanvas) number(prefix string, v float64) {
	c.WriteString(prefix)
	c.Write(strconv.AppendFloat(c.AvailableBuffer(), math.Round(v*100)/100, 'f', -1, 64))
}

func (c *svgCanvas) point(command string, p point) {
	c.number(command, p.x)
	c.number(" ", p.y)
}

func (c *svgCanvas) paint(attribute string, colour color.NRGBA) {
	fmt.Fprintf(c, ` %s="#%02x%02x%02x"`, attribute, colour.R, colour.G, colour.B)
	if colour.A < math.MaxUint8 {
		fmt.Fprintf(c, ` %s-opacity="%.2f"`, attribute, opacity(colour))
	}
}

func (c *svgCanvas) shape(s *shape) {
	c.WriteString(`<path d="`)
	for _, path := range s.paths {
		command := "M"
		for _, p := range path {
			c.point(command, p)
			command = " "
		}
		if closed(path) {
			c.WriteByte('Z')
		}
	}
	arcs := ""
	for _, centre := range s.circles {
		if arcs == "" {
			arcs = fmt.Sprintf("a%.2[1]f %.2[1]f 0 0 0 %.2[2]f 0 %.2[1]f %.2[1]f 0 0 0 -%.2[2]f 0Z", s.radius, 2*s.radius)
		}
		c.point("M", point{centre.x - s.radius, centre.y})
		c.WriteString(arcs)
	}
	c.WriteByte('"')
	if s.width == 0 {
		c.paint("fill", s.colour)
	} else {
		c.paint("stroke", s.colour)
		fmt.Fprintf(c, ` fill="none" stroke-width="%.2g"`, s.width)
	}
	if s.dashes != nil {
		fmt.Fprintf(c, ` stroke-dasharray="%g %g"`, s.dashes[0], s.dashes[1])
	}
	c.WriteString("/>\n")
}

func (c *svgCanvas) text(t *text) {
	c.point(`<text transform="translate(`, t.at)
	if t.angle != 0 {
		c.number(") rotate(", -t.angle)
	}
	fmt.Fprintf(c, `)" font-size="%g"`, t.size)
	c.paint("fill", t.colour)
	switch t.anchor {
	case anchorMiddle:
		c.WriteString(` text-anchor="middle"`)
	case anchorEnd:
		c.WriteString(` text-anchor="end"`)
	}
	all := runs(t.words, t.size)
	if width := all[0].width(); len(all) == 1 && width > 5*t.size && inTypeface(t.words) == t.words {
		// A viewer that falls back on a wider font must not make long texts collide.
		fmt.Fprintf(c, ` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, width)
	}
	c.WriteByte('>')
	rise := 0.0
	for _, r := range all {
		if r.rise == rise {
			c.escape(r.words)
			continue
		}
		fmt.Fprintf(c, `<tspan dy="%.2f" font-size="%.3g">`, rise-r.rise, r.size)
		c.escape(r.words)
		c.WriteString("</tspan>")
		rise = r.rise
	}
	c.WriteString("</text>\n")
}
