package table

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// parquetRows yields the rows of a Parquet file as text, with nulls empty.
type parquetRows struct {
	batches pqarrow.RecordReader
	columns []arrow.Array // of the batch
	index   int           // in the batch
	row     int           // in the file

	header []string
	order  []int // the column of each field, or -1 for the numbers of counter
	fields [][]byte
	text   []byte // behind the fields

	// counter is an index that pandas describes and does not store.
	counter struct {
		Name        string
		Start, Step int
	}
}

func (r *parquetRows) open(content []byte) (err error) {
	defer catchPanic(&err)
	parquet, err := file.NewParquetReader(bytes.NewReader(content))
	if err != nil {
		return fmt.Errorf("the Parquet file is truncated or damaged (%w)", err)
	}
	reader, err := pqarrow.NewFileReader(parquet, pqarrow.ArrowReadProperties{BatchSize: 1 << 14}, memory.DefaultAllocator)
	if err != nil {
		return err
	}
	if r.batches, err = reader.GetRecordReader(context.Background(), nil, nil); err != nil {
		return err
	}
	for c, field := range r.batches.Schema().Fields() {
		r.header, r.order = append(r.header, field.Name), append(r.order, c)
	}
	metadata := parquet.MetaData().KeyValueMetadata().FindValue("pandas")
	if metadata == nil {
		return nil
	}
	return r.putIndexFirst(*metadata)
}

// putIndexFirst orders the columns of a pandas frame as its CSV does.
func (r *parquetRows) putIndexFirst(metadata string) error {
	var frame struct {
		Index []json.RawMessage `json:"index_columns"`
	}
	err := json.Unmarshal([]byte(metadata), &frame)
	for _, level := range slices.Backward(frame.Index) {
		var name string
		if json.Unmarshal(level, &r.counter) == nil && (r.counter.Name != "" || r.counter.Start != 0) {
			r.header, r.order = slices.Insert(r.header, 0, r.counter.Name), slices.Insert(r.order, 0, -1)
		} else if json.Unmarshal(level, &name) == nil && slices.Contains(r.header, name) {
			k := slices.Index(r.header, name)
			if strings.HasPrefix(name, "__index_level_") {
				name = ""
			}
			column := r.order[k]
			r.header = slices.Insert(slices.Delete(r.header, k, k+1), 0, name)
			r.order = slices.Insert(slices.Delete(r.order, k, k+1), 0, column)
		}
	}
	return err
}

func (r *parquetRows) next() (_ [][]byte, _ int, err error) {
	defer catchPanic(&err)
	for r.columns == nil || r.index == r.columns[0].Len() {
		if !r.batches.Next() {
			return nil, r.row, r.batches.Err()
		}
		r.columns, r.index = r.batches.RecordBatch().Columns(), 0
	}
	r.fields, r.text = r.fields[:0], r.text[:0]
	for _, c := range r.order {
		start := len(r.text)
		if c < 0 {
			r.text = strconv.AppendInt(r.text, int64(r.counter.Start+r.row*r.counter.Step), 10)
		} else {
			r.text = appendValue(r.text, r.columns[c], r.index)
		}
		r.fields = append(r.fields, bytes.TrimSpace(r.text[start:]))
	}
	r.index++
	r.row++
	return r.fields, r.row, nil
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
		return append(text, column.ValueStr(i)...)
	}
}
