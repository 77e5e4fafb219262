package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// keepParquet gives the source random access: to origin if it is a regular
// file, or else to a copy of the stream.
func (s *Source) keepParquet(origin, stream io.Reader) error {
	if f, ok := origin.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			s.parquet = io.NewSectionReader(f, 0, info.Size())
			return nil
		}
	}
	data, err := io.ReadAll(stream)
	if err != nil {
		return s.Failed(0, err)
	}
	s.parquet = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	return nil
}

// parquetRows yields the rows of a Parquet file as text, with nulls empty.
type parquetRows struct {
	source  *Source
	batches pqarrow.RecordReader
	columns []arrow.Array
	index   int // in the batch
	row     int // in the file
	shift   int // of the columns, to the right and around
	fields  [][]byte
}

func newParquetRows(s *Source) (*parquetRows, []string, error) {
	r := &parquetRows{source: s}
	var header []string
	err := r.guard(func() error {
		parquet, err := file.NewParquetReader(s.parquet)
		if err != nil {
			return err
		}
		reader, err := pqarrow.NewFileReader(parquet, pqarrow.ArrowReadProperties{BatchSize: 1 << 14}, memory.DefaultAllocator)
		if err != nil {
			return err
		}
		if r.batches, err = reader.GetRecordReader(context.Background(), nil, nil); err != nil {
			return err
		}
		for _, field := range r.batches.Schema().Fields() {
			header = append(header, field.Name)
		}
		if len(header) == 0 {
			return errors.New("it has no columns")
		}
		// pandas stores row names last; in its CSV they come first, without a name.
		if last := len(header) - 1; header[last] == "__index_level_0__" {
			header, r.shift = append([]string{""}, header[:last]...), 1
		}
		return nil
	})
	r.fields = make([][]byte, len(header))
	return r, header, err
}

// guard runs a step of the Parquet library, which panics on some damaged files.
func (r *parquetRows) guard(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = r.source.Errorf(r.row, "the Parquet file is truncated or damaged (%w)", err)
		}
	}()
	return step()
}

func (r *parquetRows) next() ([][]byte, int, error) {
	for r.columns == nil || r.index == r.columns[0].Len() {
		r.columns, r.index = nil, 0
		if err := r.guard(r.nextBatch); err != nil || r.columns == nil {
			return nil, 0, err
		}
	}
	for c, column := range r.columns {
		field := &r.fields[(c+r.shift)%len(r.fields)]
		*field = appendValue((*field)[:0], column, r.index)
	}
	r.index++
	r.row++
	return r.fields, r.row, nil
}

func (r *parquetRows) nextBatch() error {
	if r.batches.Next() {
		r.columns = r.batches.RecordBatch().Columns()
	} else if err := r.batches.Err(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func appendValue(text []byte, column arrow.Array, i int) []byte {
	if column.IsNull(i) {
		return text
	}
	switch column := column.(type) {
	case *array.Int64:
		return strconv.AppendInt(text, column.Value(i), 10)
	case *array.Int32:
		return strconv.AppendInt(text, int64(column.Value(i)), 10)
	case *array.Float64:
		return strconv.AppendFloat(text, column.Value(i), 'f', -1, 64)
	case *array.Binary:
		return append(text, column.Value(i)...)
	case *array.Dictionary:
		return appendValue(text, column.Dictionary(), column.GetValueIndex(i))
	default:
		return bytes.TrimSpace(append(text, column.ValueStr(i)...))
	}
}
