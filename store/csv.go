package store

import (
	"io"
	"math"
	"reflect"
	"strconv"

	"simstudy/internal/tabular"
)

// csvEncoder writes null as an empty field, and numbers so that they read back exactly.
type csvEncoder struct{ writer *tabular.CSV }

func newCSVEncoder(w io.Writer, f *frame, _ heading) (encoder, error) {
	var names []string
	for _, c := range f.columns {
		names = append(names, c.name)
	}
	e := csvEncoder{tabular.NewCSV(w)}
	e.writer.Write(names)
	return e, nil
}

func (e csvEncoder) encode(f *frame) error {
	fields := make([]string, len(f.columns))
	for row := range f.length {
		for i := range f.columns {
			c := &f.columns[i]
			switch c.kind {
			case reflect.Int64:
				if row == 0 || c.ints[row] != c.ints[row-1] {
					fields[i] = strconv.FormatInt(c.ints[row], 10)
				}
			case reflect.Float64:
				if math.IsNaN(c.floats[row]) {
					fields[i] = ""
				} else if row == 0 || c.floats[row] != c.floats[row-1] {
					fields[i] = strconv.FormatFloat(c.floats[row], 'g', -1, 64)
				}
			case reflect.Bool:
				fields[i] = strconv.FormatBool(c.bools[row])
			default:
				fields[i] = c.texts[row]
			}
		}
		e.writer.Write(fields)
	}
	return e.writer.Flush()
}

func (e csvEncoder) Close() error { return e.writer.Flush() }
