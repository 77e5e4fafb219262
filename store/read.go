package store

import (
	"errors"
	"fmt"
	"io/fs"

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
	r.Metadata, r.Axes, r.Texts, r.Partial = summary.Metadata, summary.axes, summary.texts, summary.partial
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
