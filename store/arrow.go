package store

import (
	"io"
	"math"
	"reflect"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// arrowEncoder writes each frame as a record batch of an Arrow IPC file.
type arrowEncoder struct {
	*ipc.FileWriter
	builder *array.RecordBuilder
}

var arrowTypes = map[reflect.Kind]arrow.DataType{
	reflect.Int64:   arrow.PrimitiveTypes.Int64,
	reflect.Float64: arrow.PrimitiveTypes.Float64,
	reflect.String:  arrow.BinaryTypes.String,
	reflect.Bool:    arrow.FixedWidthTypes.Boolean,
}

func newArrowEncoder(w io.Writer, f *frame, h heading) (encoder, error) {
	var fields []arrow.Field
	for _, c := range f.columns {
		fields = append(fields, arrow.Field{Name: c.name, Type: arrowTypes[c.kind], Nullable: c.nullable})
	}
	pairs := arrow.NewMetadata(h.keys, h.values)
	schema := arrow.NewSchema(fields, &pairs)
	writer, err := ipc.NewFileWriter(w, ipc.WithSchema(schema))
	return &arrowEncoder{writer, array.NewRecordBuilder(memory.DefaultAllocator, schema)}, err
}

func (e *arrowEncoder) encode(f *frame) error {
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
