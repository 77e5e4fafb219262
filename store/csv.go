package store

import (
	"encoding/csv"
	"io"
	"math"
	"reflect"
	"strconv"

	"simstudy/internal/table"
)

// csvEncoder writes null as an empty field, and numbers so that they read back exactly.
type csvEncoder struct{ writer *csv.Writer }

func newCSVEncoder(w io.Writer, f *frame, _ heading) (encoder, error) {
	var names []string
	for _, c := range f.columns {
		names = append(names, table.Safe(c.name))
	}
	e := csvEncoder{csv.NewWriter(w)}
	return e, e.writer.Write(names)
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
				fields[i] = table.Safe(c.texts[row])
			}
		}
		if err := e.writer.Write(fields); err != nil {
			return err
		}
	}
	return nil
}

func (e csvEncoder) Close() error {
	e.writer.Flush()
	return e.writer.Error()
}
