package store

import (
	"io"
	"path/filepath"
	"reflect"
)

// The tables' names, which are also those of their files.
const (
	summaryTable      = "summary"
	quantilesTable    = "quantiles"
	correlationsTable = "correlations"
	undefinedTable    = "undefined"
	replicatesTable   = "replicates"
)

// An encoder writes the frames of one table in one file format.
type encoder interface {
	encode(f *frame) error
	io.Closer
}

// encoders lists the file formats by their extensions.
var encoders = map[string]func(w io.Writer, f *frame, h heading) (encoder, error){
	"parquet": newParquetEncoder,
	"arrow":   newArrowEncoder,
	"csv":     newCSVEncoder,
}

// heading is what the tables of one study share.
type heading struct {
	dir          string
	axes         []string
	keys, values []string // the metadata
	workers      int
}

// frameRows is about how many rows are held in memory, and make a row group.
const frameRows = 1 << 16

// writeTable writes, in one format, the rows that each hands to its argument.
func writeTable[Row any](h heading, table, format string, each func(add func(*Row) error) error) error {
	return WriteFile(filepath.Join(h.dir, table+"."+format), func(w io.Writer) error {
		f := newFrame(h.axes, reflect.TypeFor[Row]())
		e, err := encoders[format](w, f, h)
		if err != nil {
			return err
		}
		err = each(func(row *Row) error {
			if f.add(row); f.length < frameRows {
				return nil
			}
			defer f.reset()
			return e.encode(f)
		})
		if err == nil && f.length > 0 {
			err = e.encode(f)
		}
		if err != nil {
			return err
		}
		return e.Close()
	})
}

func writeRows[Row any](h heading, table, format string, rows []Row) error {
	return writeTable(h, table, format, func(add func(*Row) error) error {
		for i := range rows {
			if err := add(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}
