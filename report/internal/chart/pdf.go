package chart

import (
	"io"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

// PDF writes the drawing as a page of its own size, with the characters it uses embedded.
func (d *Drawing) PDF(w io.Writer) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width, Ht: d.height}})
	// Fixed dates and order make the same figure the same bytes.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.SetTitle(inTypeface(d.title), true)
	// fpdf pads the font's tables in place as it embeds them, so it gets a copy.
	doc.AddUTF8FontFromBytes("sans", "", slices.Clone(liberationsansregular.TTF))
	doc.SetFont("sans", "", labelSize)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	d.replay(pdfCanvas{doc})
	return doc.Output(w)
}

type pdfCanvas struct{ *fpdf.Fpdf }

func (c pdfCanvas) shape(s *shape) {
	red, green, blue := int(s.colour.R), int(s.colour.G), int(s.colour.B)
	operation := "F"
	if s.width == 0 {
		c.SetFillColor(red, green, blue)
	} else {
		operation = "D"
		c.SetDrawColor(red, green, blue)
		c.SetLineWidth(s.width)
		c.SetDashPattern(s.dashes, 0)
	}
	if alpha := opacity(s.colour); alpha < 1 {
		c.SetAlpha(alpha, "Normal")
		defer c.SetAlpha(1, "Normal")
	}
	for _, path := range s.paths {
		c.MoveTo(path[0].x, path[0].y)
		for _, p := range path[1:] {
			c.LineTo(p.x, p.y)
		}
		if closed(path) {
			c.ClosePath()
		}
	}
	if len(s.paths) > 0 {
		c.DrawPath(operation)
	}
	for _, centre := range s.circles {
		c.Circle(centre.x, centre.y, s.radius, operation)
	}
}

func (c pdfCanvas) text(t *text) {
	c.SetTextColor(int(t.colour.R), int(t.colour.G), int(t.colour.B))
	if t.angle != 0 {
		c.TransformBegin()
		defer c.TransformEnd()
		c.TransformRotate(t.angle, t.at.x, t.at.y)
	}
	t.eachRun(func(r run, start point) {
		c.SetFontSize(r.size)
		c.Text(start.x, start.y, inTypeface(r.words))
	})
}
