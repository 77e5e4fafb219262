package kernel

// ClassTable holds a threshold for each two classes of nodes.
type ClassTable struct {
	classes    int
	thresholds []Threshold // row by row, and 15 more for the last vector load
}

// NewClassTable returns the table of threshold(a, b).
func NewClassTable(classes int, threshold func(a, b int) Threshold) *ClassTable {
	t := &ClassTable{classes, make([]Threshold, classes*classes+15)}
	for k := range classes * classes {
		t.thresholds[k] = threshold(k/classes, k%classes)
	}
	return t
}

// Classes returns the number of classes.
func (t *ClassTable) Classes() int { return t.classes }

// Spread writes a tile's row for each class: its thresholds against the classes
// of up to 64 columns. The rest of each row is unspecified.
func (t *ClassTable) Spread(dst []Threshold, columns []int32) {
	_ = dst[t.classes*TileColumns-1]
	if Level >= AVX2 && t.classes <= 256 {
		var narrow [TileColumns]byte
		for j, class := range columns {
			narrow[j] = byte(class)
		}
		spreadAVX2(&dst[0], &t.thresholds[0], &narrow[0], t.classes)
		return
	}
	for a := range t.classes {
		dst, row := dst[a*TileColumns:][:len(columns)], t.thresholds[a*t.classes:]
		for j, class := range columns {
			dst[j] = row[class]
		}
	}
}
