package chart

import (
	"image"
	"image/png"
	"io"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/draw"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgimg"
)

const dotsPerInch = 200

// PNG writes the drawing as an image.
func (d *Drawing) PNG(w io.Writer) error {
	// Left to itself, vgimg would make an image and then paint on a copy.
	picture := image.NewRGBA(image.Rect(0, 0, int(d.width.Dots(dotsPerInch)+0.5), int(d.height.Dots(dotsPerInch)+0.5)))
	painter := gg.NewContextForRGBA(picture)
	painter.SetLineCapButt()
	painter.InvertY()
	c := vgimg.NewWith(vgimg.UseImageWithContext(picture, painter), vgimg.UseDPI(dotsPerInch))
	d.replay(c, func(t *recorder.FillString) {
		// Level text is sharper and quicker if its pixels are copied as they are.
		painter.SetInterpolator(draw.NearestNeighbor)
		_, left := painter.TransformPoint(0, 0)
		_, right := painter.TransformPoint(1, 0)
		if right != left {
			painter.SetInterpolator(draw.BiLinear)
		}
		at := t.Point
		for _, character := range inTypeface(t.String) { // one by one, or they would be kerned
			c.FillString(face(t.Size), at, string(character))
			at.X += t.Size * advance(character)
		}
	})
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}
