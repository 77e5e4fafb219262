package chart

import (
	"image/color"
	"io"
	"math"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// PDF writes the drawing as a page of its own size, with the characters it uses
// embedded. It does without gonum's vgpdf, which has no Greek and no minus sign.
func (d *Drawing) PDF(w io.Writer) error {
	doc := pdf{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width.Points(), Ht: d.height.Points()}})}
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
	for _, action := range d.actions {
		doc.apply(action)
	}
	return doc.Output(w)
}

// pdf is a page whose y runs down.
type pdf struct{ *fpdf.Fpdf }

func (doc pdf) apply(action recorder.Action) {
	switch a := action.(type) {
	case *recorder.SetColor:
		c := color.NRGBAModel.Convert(a.Color).(color.NRGBA)
		doc.SetDrawColor(int(c.R), int(c.G), int(c.B))
		doc.SetFillColor(int(c.R), int(c.G), int(c.B))
		doc.SetTextColor(int(c.R), int(c.G), int(c.B))
		doc.SetAlpha(float64(c.A)/math.MaxUint8, "Normal")
	case *recorder.SetLineWidth:
		doc.SetLineWidth(a.Width.Points())
	case *recorder.SetLineDash:
		var dashes []float64
		for _, dash := range a.Dashes {
			dashes = append(dashes, dash.Points())
		}
		doc.SetDashPattern(dashes, 0)
	case *recorder.Push:
		doc.TransformBegin()
	case *recorder.Pop:
		doc.TransformEnd()
	case *recorder.Translate:
		doc.TransformTranslate(a.Point.X.Points(), -a.Point.Y.Points())
	case *recorder.Rotate:
		doc.TransformRotate(a.Angle*180/math.Pi, 0, 0)
	case *recorder.FillString:
		doc.SetFontSize(a.Size.Points())
		doc.Text(a.Point.X.Points(), -a.Point.Y.Points(), inTypeface(a.String))
	case *recorder.Fill:
		doc.paint(a.Path, "F")
	case *recorder.Stroke:
		if doc.GetLineWidth() > 0 {
			doc.paint(a.Path, "D")
		}
	}
}

func (doc pdf) paint(path vg.Path, operation string) {
	for _, part := range path {
		x, y := part.Pos.X.Points(), -part.Pos.Y.Points()
		switch part.Type {
		case vg.MoveComp:
			doc.MoveTo(x, y)
		case vg.LineComp:
			doc.LineTo(x, y)
		case vg.ArcComp: // always a whole circle
			doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, 0, 360)
		case vg.CloseComp:
			doc.ClosePath()
		}
	}
	doc.DrawPath(operation)
}
