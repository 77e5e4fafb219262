package store

import (
	"cmp"
	"io"
	"reflect"

	"simstudy/power"

	"golang.org/x/sync/errgroup"
)

// The tables' names, which are also those of their files.
const (
	summaryTable      = "summary"
	quantilesTable    = "quantiles"
	correlationsTable = "correlations"
	undefinedTable    = "undefined"
	replicatesTable   = "replicates"
)

// tableNames starts with the summary, and ends with the table that may be left out.
var tableNames = []string{summaryTable, quantilesTable, correlationsTable, undefinedTable, replicatesTable}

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
	outputs      *Outputs
	axes         []string
	texts        power.Texts
	keys, values []string // the metadata
	workers      int
}

// frameRows is about how many rows make a frame, and so a row group.
const frameRows = 1 << 16

// writeTable writes, in one format, the rows that each hands to its argument.
func writeTable[Row any](h heading, table, format string, each func(add func(*Row) error) error) error {
	return h.outputs.Write(table+"."+format, func(w io.Writer) error {
		// One frame is encoded while the other fills.
		f, spare := newFrame(h.axes, h.texts, reflect.TypeFor[Row]()), newFrame(h.axes, h.texts, reflect.TypeFor[Row]())
		e, err := encoders[format](w, f, h)
		if err != nil {
			return err
		}
		var encoding errgroup.Group
		flush := func() error {
			if err := encoding.Wait(); err != nil || f.length == 0 {
				return err
			}
			full := f
			encoding.Go(func() error { return e.encode(full) })
			f, spare = spare, full
			f.reset()
			return nil
		}
		err = each(func(row *Row) error {
			f.add(row)
			if f.length < frameRows {
				return nil
			}
			return flush()
		})
		if err == nil {
			err = flush()
		}
		if err := cmp.Or(err, encoding.Wait()); err != nil {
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
