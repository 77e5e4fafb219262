package power

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"simstudy/gof"
)

// recordVersion is part of every key. Raise it when the layout below changes.
//
// A record is the edges' column and then, for each row, its theory, reasons and
// columns, with that of witnesses last if it has any. Numbers are little-endian, and text follows its length.
const recordVersion = 1

// A column starts with the bytes per value: 0 for one float64 that they all
// share, 4 for whole numbers, or 8 for float64.
const (
	constantColumn = 0
	wholeColumn    = 4
	floatColumn    = 8
)

// The flags of a theory.
const (
	normalPowerFlag = 1 << iota
	normalLawFlag
	ownLawFlag
	witnessFlag
)

var little = binary.LittleEndian

// encode sets b.record from the columns.
func (b *batch) encode() {
	out := appendColumn(b.record[:0], b.edges)
	for i := range b.rows {
		s := &b.rows[i]
		witnessed := slices.Max(s.witness) > 0
		out = appendTheory(out, s.theory, witnessed)
		out = little.AppendUint32(out, uint32(len(s.reasons)))
		for _, reason := range s.reasons {
			out = appendText(out, reason)
		}
		for _, column := range s.columns() {
			out = appendColumn(out, *column)
		}
		if witnessed {
			out = appendColumn(out, s.witness)
		}
	}
	b.record = out
}

func appendTheory(out []byte, t theory, witnessed bool) []byte {
	flags := byte(0)
	if witnessed {
		flags |= witnessFlag
	}
	if t.NormalPower {
		flags |= normalPowerFlag
	}
	if t.Law == gof.Normal {
		flags |= normalLawFlag
	}
	if t.quantiles != nil {
		flags |= ownLawFlag
	}
	out = appendText(append(out, flags), string(t.Tail))
	out = appendColumn(out, []float64{t.Null.Mean, t.Null.SD, t.Truth.Mean, t.Truth.SD})
	if t.quantiles != nil {
		out = appendColumn(out, t.quantiles)
	}
	return out
}

func appendText(out []byte, text string) []byte {
	return append(little.AppendUint32(out, uint32(len(text))), text...)
}

func appendColumn(out []byte, values []float64) []byte {
	width := columnWidth(values)
	out = append(out, byte(width))
	if width == constantColumn {
		return little.AppendUint64(out, math.Float64bits(values[0]))
	}
	start := len(out)
	out = append(out, make([]byte, width*len(values))...)
	if body := out[start:]; width == wholeColumn {
		for i, x := range values {
			little.PutUint32(body[4*i:], uint32(x))
		}
	} else {
		for i, x := range values {
			little.PutUint64(body[8*i:], math.Float64bits(x))
		}
	}
	return out
}

func columnWidth(values []float64) int {
	first, same := math.Float64bits(values[0]), 1
	for same < len(values) && math.Float64bits(values[same]) == first {
		same++
	}
	if same == len(values) {
		return constantColumn
	}
	for _, x := range values {
		if math.Float64bits(float64(uint32(x))) != math.Float64bits(x) {
			return floatColumn
		}
	}
	return wholeColumn
}

// A window picks count of a record's replicates, after skipping some, for the
// places of a batch that start at to.
type window struct{ length, skip, count, to int }

var errBadRecord = errors.New("a saved record is malformed")

// decode copies a window of b.record into the columns.
func (b *batch) decode(w window) error {
	d := decoder{rest: b.record}
	d.column(w, b.edges)
	for i := range b.rows {
		s := &b.rows[i]
		flags := d.take(1)[0]
		s.theory = d.theory(flags)
		var codes []float64 // the batch's number for each of the record's reasons
		for count := d.count(); count > 0 && !d.failed; count-- {
			codes = append(codes, s.code(d.text()))
		}
		for _, column := range s.columns() {
			d.column(w, *column)
		}
		clear(s.witness[w.to : w.to+w.count])
		if flags&witnessFlag != 0 {
			d.column(w, s.witness)
		}
		for j, code := range s.reason[w.to : w.to+w.count] {
			if code == 0 {
				continue
			}
			if !(code >= 1 && code <= float64(len(codes))) {
				return errBadRecord
			}
			s.reason[w.to+j] = codes[int(code)-1]
		}
	}
	if d.failed || len(d.rest) > 0 {
		return errBadRecord
	}
	return nil
}

// A decoder reads a record from its start. Past the end it yields zeros, and has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) take(size int) []byte {
	d.failed = d.failed || size > len(d.rest)
	if d.failed {
		return make([]byte, min(size, 8))
	}
	taken := d.rest[:size]
	d.rest = d.rest[size:]
	return taken
}

func (d *decoder) count() int   { return int(little.Uint32(d.take(4))) }
func (d *decoder) text() string { return string(d.take(d.count())) }

func (d *decoder) theory(flags byte) (t theory) {
	t.Tail = gof.Tail(d.text())
	var moments [4]float64
	d.column(window{length: 4, count: 4}, moments[:])
	t.Null, t.Truth = gof.Moments{Mean: moments[0], SD: moments[1]}, gof.Moments{Mean: moments[2], SD: moments[3]}
	t.NormalPower = flags&normalPowerFlag != 0
	if flags&normalLawFlag != 0 {
		t.Law = gof.Normal
	}
	if flags&ownLawFlag != 0 {
		t.quantiles = make([]float64, len(quantileProbs))
		d.column(window{length: len(t.quantiles), count: len(t.quantiles)}, t.quantiles)
	}
	return t
}

func (d *decoder) column(w window, column []float64) {
	values := column[w.to : w.to+w.count]
	width := int(d.take(1)[0])
	if width == constantColumn {
		shared := math.Float64frombits(little.Uint64(d.take(8)))
		for i := range values {
			values[i] = shared
		}
		return
	}
	body := d.take(width * w.length)
	switch {
	case d.failed:
	case width == wholeColumn:
		body = body[4*w.skip:]
		for i := range values {
			values[i] = float64(little.Uint32(body[4*i:]))
		}
	case width == floatColumn:
		body = body[8*w.skip:]
		for i := range values {
			values[i] = math.Float64frombits(little.Uint64(body[8*i:]))
		}
	default:
		d.failed = true
	}
}
