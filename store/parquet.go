package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"simstudy/power"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// newParquetEncoder writes each frame as a row group.
func newParquetEncoder(w io.Writer, f *frame, h heading) (encoder, error) {
	// Dictionaries and statistics would cost more than all the rest. Deltas and
	// Snappy shrink the repeated values as well, and are wasted on the measured ones.
	options := []parquet.WriterProperty{
		parquet.WithDictionaryDefault(false), parquet.WithStats(false), parquet.WithStatsFor("cell", true),
		parquet.WithCompression(compress.Codecs.Snappy), parquet.WithDataPageSize(128 << 10),
	}
	for _, name := range []string{"statistic", "z", "p_value", "empirical"} {
		options = append(options, parquet.WithCompressionFor(name, compress.Codecs.Uncompressed))
	}
	for _, c := range f.columns {
		if c.kind == reflect.Int64 {
			options = append(options, parquet.WithEncodingFor(c.name, parquet.Encodings.DeltaBinaryPacked),
				parquet.WithCompressionFor(c.name, compress.Codecs.Uncompressed))
		}
	}
	schema := schemaOf(f, h)
	writer, err := pqarrow.NewFileWriter(schema, w, parquet.NewWriterProperties(options...), pqarrow.DefaultWriterProps())
	return &recordEncoder{writer, array.NewRecordBuilder(memory.DefaultAllocator, schema)}, err
}

// tableInfo is what a table says beside its rows.
type tableInfo struct {
	Metadata
	axes    []string
	texts   power.Texts
	partial bool
}

// readTable hands each row of a table to visit, unless that is nil.
func readTable[Row any](dir, table string, visit func(*Row) error) (info tableInfo, err error) {
	path := filepath.Join(dir, table+".parquet")
	source, err := os.Open(path)
	if err != nil {
		return info, err
	}
	defer source.Close() //nolint:errcheck // only read
	var reader *pqarrow.FileReader
	err = guard(path, func() error {
		opened, err := file.NewParquetReader(source)
		if err != nil {
			return err
		}
		if info, err = describe(opened); err != nil {
			return err
		}
		reader, err = pqarrow.NewFileReader(opened, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator)
		return err
	})
	if err != nil || visit == nil {
		return info, err
	}
	f := newFrame(info.axes, info.texts, reflect.TypeFor[Row]())
	for group := range reader.ParquetReader().NumRowGroups() {
		if err := guard(path, func() error { return readFrame(reader, group, f) }); err != nil {
			return info, err
		}
		for start := 0; start < f.length; {
			var row Row
			start = f.take(start, &row)
			if err := visit(&row); err != nil {
				return info, err
			}
		}
	}
	return info, nil
}

// guard names the file in an error, or in the panic that a damaged one can cause in the library.
func guard(path string, read func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("it is damaged: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", path, err)
		}
	}()
	return read()
}

func describe(reader *file.Reader) (info tableInfo, err error) {
	pairs, schema := reader.MetaData().KeyValueMetadata(), reader.MetaData().Schema
	info.Metadata, info.partial, err = parseMetadata(pairs.Keys(), pairs.Values())
	if err == nil && pairs.FindValue(textsKey) != nil {
		err = json.Unmarshal([]byte(*pairs.FindValue(textsKey)), &info.texts)
	}
	for i := 1; i < schema.ColumnIndexByName("test"); i++ {
		info.axes = append(info.axes, schema.Column(i).Name())
	}
	return info, err
}

// maxGroupRows is far above what simstudy writes, and keeps a damaged count from exhausting memory.
const maxGroupRows = 64 * frameRows

// readFrame reads a row group into new slices.
func readFrame(reader *pqarrow.FileReader, group int, f *frame) error {
	f.length = int(reader.ParquetReader().RowGroup(group).NumRows())
	if f.length > maxGroupRows {
		return fmt.Errorf("a row group has %d rows, and the limit is %d", f.length, maxGroupRows)
	}
	for i := range f.columns {
		c := &f.columns[i]
		c.ints, c.floats, c.texts, c.bools = nil, nil, nil, nil
		at := reader.ParquetReader().MetaData().Schema.ColumnIndexByName(c.name)
		switch {
		case at >= 0:
			if err := readColumn(reader.RowGroup(group).Column(at), c, f.length); err != nil {
				return fmt.Errorf("column %q: %w", c.name, err)
			}
		case c.nullable: // a column that a later version added
			c.floats, c.texts = slices.Repeat([]float64{math.NaN()}, f.length), make([]string, f.length)
		default:
			return fmt.Errorf("it has no column %q", c.name)
		}
	}
	return nil
}

func readColumn(reader pqarrow.ColumnChunkReader, c *column, rows int) error {
	values, err := reader.Read(context.Background())
	if err != nil {
		return err
	}
	if values.Len() != rows {
		return fmt.Errorf("it has %d of %d values", values.Len(), rows)
	}
	for _, chunk := range values.Chunks() {
		err = errors.Join(err, c.extend(chunk))
	}
	return err
}
