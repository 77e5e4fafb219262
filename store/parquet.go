package store

import (
	"fmt"
	"io"
	"math"
	"reflect"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// parquetEncoder writes each frame as a row group.
type parquetEncoder struct{ *file.Writer }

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
	var nodes schema.FieldList
	for _, c := range f.columns {
		if nodes = append(nodes, parquetNode(c)); c.kind == reflect.Int64 {
			options = append(options, parquet.WithEncodingFor(c.name, parquet.Encodings.DeltaBinaryPacked),
				parquet.WithCompressionFor(c.name, compress.Codecs.Uncompressed))
		}
	}
	root, err := schema.NewGroupNode("schema", parquet.Repetitions.Required, nodes, -1)
	if err != nil {
		return nil, err
	}
	pairs := metadata.NewKeyValueMetadata()
	for i, key := range h.keys {
		if err := pairs.Append(key, h.values[i]); err != nil {
			return nil, err
		}
	}
	writer, err := file.NewParquetWriterWithError(w, root,
		file.WithWriterProps(parquet.NewWriterProperties(options...)), file.WithWriteMetadata(pairs))
	return parquetEncoder{writer}, err
}

func parquetNode(c column) schema.Node {
	repetition := parquet.Repetitions.Required
	if c.nullable {
		repetition = parquet.Repetitions.Optional
	}
	switch c.kind {
	case reflect.Int64:
		return schema.NewInt64Node(c.name, repetition, -1)
	case reflect.Float64:
		return schema.NewFloat64Node(c.name, repetition, -1)
	case reflect.Bool:
		return schema.NewBooleanNode(c.name, repetition, -1)
	default:
		return schema.MustPrimitive(schema.NewPrimitiveNodeLogical(
			c.name, repetition, schema.StringLogicalType{}, parquet.Types.ByteArray, -1, -1))
	}
}

func (e parquetEncoder) encode(f *frame) error {
	group, err := e.AppendRowGroupChecked()
	if err != nil {
		return err
	}
	for i := range f.columns {
		w, err := group.NextColumn()
		if err == nil {
			err = writeColumn(w, &f.columns[i])
		}
		if err != nil {
			return err
		}
	}
	return group.Close()
}

func writeColumn(w file.ColumnChunkWriter, c *column) (err error) {
	switch w := w.(type) {
	case *file.Int64ColumnChunkWriter:
		_, err = w.WriteBatch(c.ints, nil, nil)
	case *file.BooleanColumnChunkWriter:
		_, err = w.WriteBatch(c.bools, nil, nil)
	case *file.Float64ColumnChunkWriter:
		if c.nullable {
			return writeFloats(w, c.floats)
		}
		_, err = w.WriteBatch(c.floats, nil, nil)
	case *file.ByteArrayColumnChunkWriter:
		return writeTexts(w, c.texts, c.nullable)
	}
	return err
}

// stride is the number of values converted at a time: few enough to stay in cache.
const stride = 1024

// writeFloats writes NaN as null, which Parquet marks by a definition level of 0.
func writeFloats(w *file.Float64ColumnChunkWriter, floats []float64) error {
	values, levels := make([]float64, stride), make([]int16, stride)
	for start := 0; start < len(floats); start += stride {
		part, present := floats[start:min(start+stride, len(floats))], 0
		for i, x := range part {
			levels[i] = 0
			if !math.IsNaN(x) {
				levels[i], values[present] = 1, x
				present++
			}
		}
		if _, err := w.WriteBatch(values[:present], levels[:len(part)], nil); err != nil {
			return err
		}
	}
	return nil
}

func writeTexts(w *file.ByteArrayColumnChunkWriter, texts []string, nullable bool) error {
	values, levels := make([]parquet.ByteArray, stride), make([]int16, stride)
	last, bytes := "", parquet.ByteArray{}
	for start := 0; start < len(texts); start += stride {
		part, present := texts[start:min(start+stride, len(texts))], 0
		for i, text := range part {
			levels[i] = 0
			if text == "" && nullable {
				continue
			}
			if text != last {
				last, bytes = text, parquet.ByteArray(text)
			}
			levels[i], values[present] = 1, bytes
			present++
		}
		if _, err := w.WriteBatch(values[:present], levels[:len(part)], nil); err != nil {
			return err
		}
	}
	return nil
}

// readColumn reads the rows of one row group into new slices.
func readColumn(r file.ColumnChunkReader, c *column, rows int) (err error) {
	var kind reflect.Kind
	switch r := r.(type) {
	case *file.Int64ColumnChunkReader:
		kind = reflect.Int64
		c.ints, err = readValues(r.ReadBatch, rows, c.nullable, 0)
	case *file.BooleanColumnChunkReader:
		kind = reflect.Bool
		c.bools, err = readValues(r.ReadBatch, rows, c.nullable, false)
	case *file.Float64ColumnChunkReader:
		kind = reflect.Float64
		c.floats, err = readValues(r.ReadBatch, rows, c.nullable, math.NaN())
	case *file.ByteArrayColumnChunkReader:
		kind = reflect.String
		var values []parquet.ByteArray
		values, err = readValues(r.ReadBatch, rows, c.nullable, nil)
		c.texts = make([]string, len(values))
		for i, value := range values {
			if i > 0 && string(value) == c.texts[i-1] {
				c.texts[i] = c.texts[i-1]
			} else {
				c.texts[i] = string(value)
			}
		}
	}
	if kind != c.kind {
		return fmt.Errorf("it should hold %s values", c.kind)
	}
	return err
}

type batchReader[T any] func(size int64, values []T, definitions, repetitions []int16) (int64, int, error)

func readValues[T any](read batchReader[T], rows int, nullable bool, null T) ([]T, error) {
	values, levels := make([]T, rows), make([]int16, rows)
	total, present, err := read(int64(rows), values, levels, nil)
	switch {
	case err != nil:
		return nil, err
	case int(total) != rows || present < rows && !nullable:
		return nil, fmt.Errorf("it has %d of %d values", present, rows)
	}
	for i := rows - 1; i >= present; i-- { // spread the values over the rows that have one
		values[i] = null
		if levels[i] > 0 {
			present--
			values[i] = values[present]
		}
	}
	return values, nil
}
