package store

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/apache/arrow-go/v18/parquet/file"

	"simstudy/power"
)

// Results are the tables of a study's folder, but for its replicates.
type Results struct {
	Metadata
	power.Tables
}

// Read reads a study's Parquet tables. It needs nothing else in the folder.
func Read(dir string) (*Results, error) {
	r, err := ReadSummary(dir)
	if err == nil {
		err = ReadQuantiles(dir, collect(&r.Quantiles))
	}
	if err == nil {
		err = ReadCorrelations(dir, collect(&r.Correlations))
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// ReadSummary is [Read] without the quantiles and correlations, which are far larger.
func ReadSummary(dir string) (*Results, error) {
	r := new(Results)
	summary, err := readTable(dir, summaryTable, collect(&r.Summary))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no tables: run its design, or merge its shards (%w)", dir, err)
	} else if err != nil {
		return nil, err
	}
	r.Metadata, r.Axes, r.Partial = summary.Metadata, summary.axes, summary.partial
	if _, err := readTable(dir, undefinedTable, collect(&r.Undefined)); err != nil {
		return nil, err
	}
	return r, nil
}

// ReadQuantiles reads quantiles.parquet, one cell and test at a time.
func ReadQuantiles(dir string, visit func(*power.Quantiles) error) error {
	_, err := readTable(dir, quantilesTable, visit)
	return err
}

// ReadCorrelations reads correlations.parquet row by row.
func ReadCorrelations(dir string, visit func(*power.Correlation) error) error {
	_, err := readTable(dir, correlationsTable, visit)
	return err
}

// ReadReplicates reads replicates.parquet piece by piece, in the order of cell,
// test and replicate. The error is [fs.ErrNotExist] if the study has no such table.
func ReadReplicates(dir string, visit func(*power.Replicates) error) error {
	_, err := readTable(dir, replicatesTable, visit)
	return err
}

func collect[Row any](rows *[]Row) func(*Row) error {
	return func(row *Row) error {
		*rows = append(*rows, *row)
		return nil
	}
}

// tableInfo is what a table says beside its rows.
type tableInfo struct {
	Metadata
	axes    []string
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
	var reader *file.Reader
	err = guard(path, func() (err error) {
		if reader, err = file.NewParquetReader(source); err == nil {
			info, err = describe(reader)
		}
		return err
	})
	if err != nil || visit == nil {
		return info, err
	}
	f := newFrame(info.axes, reflect.TypeFor[Row]())
	for group := range reader.NumRowGroups() {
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
		if cause := recover(); cause != nil {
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
	for i := 1; i < schema.ColumnIndexByName("test"); i++ {
		info.axes = append(info.axes, schema.Column(i).Name())
	}
	return info, err
}

// maxGroupRows is far above what simstudy writes, and keeps a damaged count from exhausting memory.
const maxGroupRows = 64 * frameRows

func readFrame(reader *file.Reader, index int, f *frame) error {
	group := reader.RowGroup(index)
	if f.length = int(group.NumRows()); f.length > maxGroupRows {
		return fmt.Errorf("a row group has %d rows, and the limit is %d", f.length, maxGroupRows)
	}
	for i := range f.columns {
		c := &f.columns[i]
		at := reader.MetaData().Schema.ColumnIndexByName(c.name)
		if at < 0 && c.nullable { // a column that a later version added
			c.floats, c.texts = slices.Repeat([]float64{math.NaN()}, f.length), make([]string, f.length)
			continue
		} else if at < 0 {
			return fmt.Errorf("it has no column %q", c.name)
		}
		chunk, err := group.Column(at)
		if err == nil {
			err = readColumn(chunk, c, f.length)
		}
		if err != nil {
			return fmt.Errorf("column %q: %w", c.name, err)
		}
	}
	return nil
}
