package store

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// recordEncoder hands each frame to one of Arrow's writers as a record batch.
type recordEncoder struct {
	recordWriter
	builder *array.RecordBuilder
}

type recordWriter interface {
	Write(arrow.RecordBatch) error
	io.Closer
}

func schemaOf(f *frame, h heading) *arrow.Schema {
	var fields []arrow.Field
	for _, c := range f.columns {
		fields = append(fields, arrow.Field{Name: c.name, Type: arrowTypes[c.kind], Nullable: c.nullable})
	}
	pairs := arrow.NewMetadata(h.keys, h.values)
	return arrow.NewSchema(fields, &pairs)
}

func newArrowEncoder(w io.Writer, f *frame, h heading) (encoder, error) {
	schema := schemaOf(f, h)
	writer, err := ipc.NewFileWriter(w, ipc.WithSchema(schema))
	return &recordEncoder{writer, array.NewRecordBuilder(memory.DefaultAllocator, schema)}, err
}

var arrowTypes = map[reflect.Kind]arrow.DataType{
	reflect.Int64:   arrow.PrimitiveTypes.Int64,
	reflect.Float64: arrow.PrimitiveTypes.Float64,
	reflect.String:  arrow.BinaryTypes.String,
	reflect.Bool:    arrow.FixedWidthTypes.Boolean,
}

func (e *recordEncoder) encode(f *frame) error {
	valid := make([]bool, f.length)
	for i, c := range f.columns {
		switch b := e.builder.Field(i).(type) {
		case *array.Int64Builder:
			b.AppendValues(c.ints, nil)
		case *array.BooleanBuilder:
			b.AppendValues(c.bools, nil)
		case *array.Float64Builder:
			for row, x := range c.floats {
				valid[row] = !math.IsNaN(x)
			}
			b.AppendValues(c.floats, valid)
		case *array.StringBuilder:
			for row, text := range c.texts {
				valid[row] = text != ""
			}
			b.AppendValues(c.texts, valid)
		}
	}
	record := e.builder.NewRecordBatch()
	defer record.Release()
	return e.Write(record)
}

// extend appends the values of an array to a column.
func (c *column) extend(values arrow.Array) error {
	if !arrow.TypeEqual(values.DataType(), arrowTypes[c.kind]) {
		return fmt.Errorf("it should hold %s values", c.kind)
	}
	if values.NullN() > 0 && !c.nullable {
		return errors.New("it lacks values")
	}
	switch values := values.(type) {
	case *array.Int64:
		c.ints = append(c.ints, values.Int64Values()...)
	case *array.Boolean:
		for i := range values.Len() {
			c.bools = append(c.bools, values.Value(i))
		}
	case *array.Float64:
		c.floats = slices.Grow(c.floats, values.Len())
		for i, x := range values.Float64Values() {
			if values.IsNull(i) {
				x = math.NaN()
			}
			c.floats = append(c.floats, x)
		}
	case *array.String:
		c.texts = slices.Grow(c.texts, values.Len())
		for i := range values.Len() {
			c.texts = append(c.texts, values.Value(i))
		}
	}
	return nil
}
