package store

import (
	"reflect"
	"slices"

	"simstudy/power"
)

// A frame holds consecutive rows of a table by column: cell, the axes, test,
// and then the tagged fields of one of power's row types.
type frame struct {
	columns []column
	axes    int
	length  int
}

// A column uses the one slice that suits its kind. NaN and "" stand for null.
type column struct {
	name     string
	kind     reflect.Kind // Int64, Float64, String or Bool
	nullable bool
	levels   []string // of an axis of text
	field    int      // its index in the row type, or 0 for a column of the subject

	ints   []int64
	floats []float64
	texts  []string
	bools  []bool
}

func newFrame(axes []string, texts power.Texts, row reflect.Type) *frame {
	columns := []column{{name: "cell", kind: reflect.Int64}}
	for _, axis := range axes {
		kind := reflect.Float64
		if axis == "n" {
			kind = reflect.Int64
		} else if texts[axis] != nil {
			kind = reflect.String
		}
		columns = append(columns, column{name: axis, kind: kind, levels: texts[axis]})
	}
	columns = append(columns, column{name: "test", kind: reflect.String})
	for i := 1; i < row.NumField(); i++ {
		field := row.Field(i)
		kind := field.Type.Kind()
		if kind == reflect.Slice {
			kind = field.Type.Elem().Kind()
		}
		if kind == reflect.Int {
			kind = reflect.Int64
		}
		nullable := kind == reflect.Float64 || kind == reflect.String
		columns = append(columns, column{name: power.ColumnName(field.Tag.Get("column"), axes), kind: kind, nullable: nullable, field: i})
	}
	return &frame{columns: columns, axes: len(axes)}
}

func (f *frame) cell() *column      { return &f.columns[0] }
func (f *frame) axis(i int) *column { return &f.columns[1+i] }
func (f *frame) test() *column      { return &f.columns[1+f.axes] }
func (f *frame) fields() []column   { return f.columns[2+f.axes:] }

func (f *frame) reset() {
	for i := range f.columns {
		c := &f.columns[i]
		c.ints, c.floats, c.texts, c.bools = c.ints[:0], c.floats[:0], c.texts[:0], c.bools[:0]
	}
	f.length = 0
}

// add appends a pointer's row, or its many rows if its fields are slices.
func (f *frame) add(pointer any) {
	row := reflect.ValueOf(pointer).Elem()
	count := 1
	fields := f.fields()
	for i := range fields {
		c, field := &fields[i], row.Field(fields[i].field)
		if field.Kind() == reflect.Slice {
			count = field.Len()
		}
		switch value := field.Addr().Interface().(type) {
		case *int:
			c.ints = append(c.ints, int64(*value))
		case *float64:
			c.floats = append(c.floats, *value)
		case *string:
			c.texts = append(c.texts, *value)
		case *bool:
			c.bools = append(c.bools, *value)
		case *[]int64:
			c.ints = append(c.ints, *value...)
		case *[]float64:
			c.floats = append(c.floats, *value...)
		case *[]string:
			c.texts = append(c.texts, *value...)
		}
	}
	subject := row.Field(0).Addr().Interface().(*power.Subject)
	f.cell().ints = appendCopies(f.cell().ints, int64(subject.Cell), count)
	for i, value := range subject.Values {
		c := f.axis(i)
		switch c.kind {
		case reflect.Int64:
			c.ints = appendCopies(c.ints, int64(value), count)
		case reflect.String:
			c.texts = appendCopies(c.texts, c.levels[int(value)], count)
		default:
			c.floats = appendCopies(c.floats, value, count)
		}
	}
	f.test().texts = appendCopies(f.test().texts, subject.Test, count)
	f.length += count
}

// take undoes add: it fills a pointer's row from the frame's rows that begin at
// start, and returns where they end. Slices are the frame's own.
func (f *frame) take(start int, pointer any) (end int) {
	row := reflect.ValueOf(pointer).Elem()
	cells, tests := f.cell().ints, f.test().texts
	end = start + 1
	if row.Field(1).Kind() == reflect.Slice {
		for end < f.length && cells[end] == cells[start] && tests[end] == tests[start] {
			end++
		}
	}
	subject := row.Field(0).Addr().Interface().(*power.Subject)
	*subject = power.Subject{Cell: int(cells[start]), Values: make([]float64, f.axes), Test: tests[start]}
	for i := range subject.Values {
		c := f.axis(i)
		switch c.kind {
		case reflect.Int64:
			subject.Values[i] = float64(c.ints[start])
		case reflect.String:
			subject.Values[i] = float64(slices.Index(c.levels, c.texts[start]))
		default:
			subject.Values[i] = c.floats[start]
		}
	}
	for _, c := range f.fields() {
		switch value := row.Field(c.field).Addr().Interface().(type) {
		case *int:
			*value = int(c.ints[start])
		case *float64:
			*value = c.floats[start]
		case *string:
			*value = c.texts[start]
		case *bool:
			*value = c.bools[start]
		case *[]int64:
			*value = c.ints[start:end:end]
		case *[]float64:
			*value = c.floats[start:end:end]
		case *[]string:
			*value = c.texts[start:end:end]
		}
	}
	return end
}

func appendCopies[T any](values []T, value T, count int) []T {
	start := len(values)
	values = slices.Grow(values, count)[:start+count]
	for i := start; i < len(values); i++ {
		values[i] = value
	}
	return values
}
