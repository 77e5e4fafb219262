package chart

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// bucket gathers the pixels that share the top five bits of each channel.
type bucket struct{ count, red, green, blue int }

func bucketOf(pixel uint32) uint32 {
	return pixel>>3&0x1f | pixel>>6&0x3e0 | pixel>>9&0x7c00
}

func (b bucket) mean() color.RGBA {
	channel := func(sum int) uint8 { return uint8((sum + b.count/2) / b.count) }
	return color.RGBA{channel(b.red), channel(b.green), channel(b.blue), 0xff}
}

// quantise maps an opaque image to its 256 commonest colours. A chart has few
// others, and only along the edges of its shapes.
func quantise(source *image.RGBA) *image.Paletted {
	buckets := make([]bucket, 1<<15)
	eachStretch(source.Pix, func(pixel uint32, _, length int) {
		b := &buckets[bucketOf(pixel)]
		b.count += length
		b.red += length * int(uint8(pixel))
		b.green += length * int(uint8(pixel>>8))
		b.blue += length * int(uint8(pixel>>16))
	})
	var used []int
	for k, b := range buckets[:len(buckets)-1] { // the last is white
		if b.count > 0 {
			used = append(used, k)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(buckets[b].count, buckets[a].count) })

	palette := color.Palette{color.White} // exactly, whatever pale shades share its bucket
	indices := make([]uint8, len(buckets))
	for _, k := range used {
		if len(palette) < 256 {
			indices[k] = uint8(len(palette))
			palette = append(palette, buckets[k].mean())
		} else {
			indices[k] = uint8(palette.Index(buckets[k].mean()))
		}
	}
	result := image.NewPaletted(source.Rect, palette)
	eachStretch(source.Pix, func(pixel uint32, start, length int) {
		if index := indices[bucketOf(pixel)]; index != 0 {
			for k := range length {
				result.Pix[start+k] = index
			}
		}
	})
	return result
}

// eachStretch visits the stretches of equal pixels.
func eachStretch(pixels []byte, visit func(pixel uint32, start, length int)) {
	for start := 0; start < len(pixels); {
		pixel := binary.LittleEndian.Uint32(pixels[start:])
		rest := pixels[start+4:]
		for len(rest) >= 4 && binary.LittleEndian.Uint32(rest) == pixel {
			rest = rest[4:]
		}
		end := len(pixels) - len(rest)
		visit(pixel, start/4, (end-start)/4)
		start = end
	}
}
