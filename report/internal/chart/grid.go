package chart

import "math"

// grid is the geometry of a figure's panels.
type grid struct {
	*Figure
	columns       int
	pageWidth     float64
	width, height float64 // of a panel's plotting area
	left          float64 // of the first panel
	gap           float64 // between columns
	frames        []frame
	slanted       bool // are the names along x?
}

func newGrid(f *Figure) *grid {
	g := &grid{Figure: f, columns: f.Columns, pageWidth: widePage}
	if g.columns == 0 {
		g.columns = int(math.Ceil(math.Sqrt(float64(len(f.Panels)))))
		if len(f.Panels) <= 3 {
			g.columns = max(1, len(f.Panels))
		}
	}
	xs, ys := f.spans()
	g.arrange(ys)
	for g.pageWidth > widePage && g.columns > 1 && f.Columns == 0 {
		g.columns--
		g.arrange(ys)
	}
	room := func(label string) float64 { return textWidth(label, tickSize) + 6 }
	for k := range g.frames {
		g.frames[k].x = f.X.newScale(xs[k], g.width, room)
		g.slanted = f.X.Categories != nil && !g.frames[k].x.fits(room)
	}
	return g
}

// spans returns the range of the data for each panel.
func (f *Figure) spans() (xs, ys []span) {
	allX, allY := f.X.newSpan(), f.Y.newSpan()
	for _, panel := range f.Panels {
		x, y := f.X.newSpan(), f.Y.newSpan()
		for _, layer := range panel.Layers {
			layer.cover(&x, &y)
			layer.cover(&allX, &allY)
		}
		xs, ys = append(xs, x), append(ys, y)
	}
	for k := range f.Panels {
		if !f.X.Free {
			xs[k] = allX
		}
		if !f.Y.Free {
			ys[k] = allY
		}
	}
	return xs, ys
}

// arrange sizes the panels for the number of columns, and fits their y axes.
func (g *grid) arrange(ys []span) {
	columns := float64(g.columns)
	g.pageWidth, g.height = widePage, max(90, 310/columns)
	if g.columns == 1 {
		g.pageWidth, g.height = narrowPage, 200
	}
	rows := math.Ceil(float64(len(ys)) / columns)
	g.height = max(70, min(g.height, tallestPanels/rows))
	if g.Y.Categories != nil {
		g.height = rowHeight * float64(len(g.Y.Categories))
	}
	g.frames = make([]frame, len(ys))
	widest := 0.0
	for k, y := range ys {
		g.frames[k].y = g.Y.newScale(y, g.height, func(string) float64 { return 1.6 * tickSize })
		widest = max(widest, widestLabel(g.frames[k].y.ticks))
	}
	g.left, g.gap = margin+widest+tickLength+2, 10
	if g.Y.Label != "" {
		g.left += labelSize + 5
	}
	if g.Y.Free {
		g.gap += widest + tickLength
	}
	furniture := g.left + (columns-1)*g.gap + 1.5*margin
	g.pageWidth = math.Ceil(max(g.pageWidth, furniture+columns*g.leastWidth()))
	g.width = (g.pageWidth - furniture) / columns
}

// leastWidth returns the width that a panel needs for its categories and tiles.
func (g *grid) leastWidth() float64 {
	each := 1.6 * tickSize
	for _, panel := range g.Panels {
		for _, layer := range panel.Layers {
			tiles, _ := layer.(Tiles)
			for _, tile := range tiles {
				each = max(each, textWidth(tile.Text, noteSize)+4)
			}
		}
	}
	return max(60, each*float64(len(g.X.Categories)))
}

func widestLabel(ticks []Tick) float64 {
	widest := 0.0
	for _, tick := range ticks {
		widest = max(widest, textWidth(tick.Label, tickSize))
	}
	return widest
}

// draw sets the panels below top, and returns where they end.
func (g *grid) draw(d *Drawing, top float64) float64 {
	titles, titleLines := make([][]string, len(g.Panels)), 0
	for k, panel := range g.Panels {
		titles[k] = wrap(panel.Title, labelSize, g.width)
		titles[k] = titles[k][:min(3, len(titles[k]))]
		titleLines = max(titleLines, len(titles[k]))
	}
	const titleHeight = 1.2 * labelSize
	bottom := top
	for first := 0; first < len(g.Panels); first += g.columns {
		panelTop := bottom + float64(titleLines)*titleHeight + 3
		for k := first; k < min(first+g.columns, len(g.Panels)); k++ {
			f := g.position(k, panelTop)
			for line, words := range titles[k] {
				at := point{(f.x.start + f.x.end) / 2, panelTop - 4 - float64(len(titles[k])-1-line)*titleHeight}
				d.write(text{at: at, words: words, size: labelSize, anchor: anchorMiddle})
			}
			g.drawPanel(d, f, g.Panels[k])
			bottom = max(bottom, panelTop+g.height+5)
			if g.X.Free || k+g.columns >= len(g.Panels) {
				bottom = max(bottom, g.labelX(d, f, panelTop+g.height))
			}
			if g.Y.Free || k == first {
				g.labelY(d, f)
			}
		}
	}
	middle := (top + float64(titleLines)*titleHeight + bottom - tickSize) / 2
	d.write(text{at: point{margin + 0.8*labelSize, middle}, words: shorten(g.Y.Label, labelSize, bottom-top+2*margin), size: labelSize, anchor: anchorMiddle, angle: 90})
	if g.X.Label != "" {
		bottom += labelSize
		at := point{(g.left + g.pageWidth - 1.5*margin) / 2, bottom}
		d.write(text{at: at, words: shorten(g.X.Label, labelSize, g.pageWidth-g.left), size: labelSize, anchor: anchorMiddle})
	}
	return bottom
}

// position puts the frame of panel k on the page.
func (g *grid) position(k int, top float64) frame {
	f := g.frames[k]
	f.x.start = g.left + float64(k%g.columns)*(g.width+g.gap)
	f.x.end = f.x.start + g.width
	f.y.start, f.y.end = top+g.height, top
	if g.Y.Categories != nil {
		f.y.start, f.y.end = f.y.end, f.y.start
	}
	return f
}

func (g *grid) drawPanel(d *Drawing, f frame, panel Panel) {
	if g.Y.Categories == nil {
		var rules, marks [][]point
		for _, tick := range f.x.ticks {
			x := f.x.place(tick.Value)
			rules = append(rules, []point{{x, f.y.start}, {x, f.y.end}})
			marks = append(marks, []point{{x, f.y.start}, {x, f.y.start + tickLength}})
		}
		for _, tick := range f.y.ticks {
			y := f.y.place(tick.Value)
			rules = append(rules, []point{{f.x.start, y}, {f.x.end, y}})
			marks = append(marks, []point{{f.x.start, y}, {f.x.start - tickLength, y}})
		}
		d.stroke(faint, 0.5, rules...)
		d.stroke(Grey, 0.5, marks...)
	}
	d.stroke(Grey, 0.5, rectangle(f.x.start, f.y.end, f.x.end, f.y.start))
	for _, layer := range panel.Layers {
		layer.draw(d, f)
	}
	if len(panel.Layers) == 0 {
		at := point{(f.x.start + f.x.end) / 2, (f.y.start+f.y.end)/2 + 0.35*tickSize}
		d.write(text{at: at, words: "no values", size: tickSize, anchor: anchorMiddle, colour: Grey})
	}
}

// labelX writes the labels of the x ticks below top, and returns where they end.
func (g *grid) labelX(d *Drawing, f frame, top float64) float64 {
	sin, cos := math.Sincos(slant * math.Pi / 180)
	baseline := top + tickLength + tickSize + 0.5
	bottom := baseline
	for _, tick := range f.x.ticks {
		t := text{at: point{f.x.place(tick.Value), baseline}, words: tick.Label, size: tickSize, anchor: anchorMiddle}
		if g.slanted {
			t.at = point{t.at.x + 3, baseline - 3}
			t.words, t.anchor, t.angle = shorten(t.words, tickSize, (t.at.x-2)/cos), anchorEnd, slant
			bottom = max(bottom, t.at.y+sin*textWidth(t.words, tickSize))
		}
		d.write(t)
	}
	return bottom + 5
}

func (g *grid) labelY(d *Drawing, f frame) {
	for _, tick := range f.y.ticks {
		at := point{f.x.start - tickLength - 2, f.y.place(tick.Value) + 0.35*tickSize}
		d.write(text{at: at, words: tick.Label, size: tickSize, anchor: anchorEnd})
	}
}
