package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"simstudy/internal/prose"
	"simstudy/option"
)

// A small workbook can unpack to any size, so these bound it.
const (
	mostWorkbookBytes = 512 << 20
	mostSheetCells    = 20_000_000
)

// Sheet chooses among the sheets of a workbook.
type Sheet struct {
	Name   string // in any letter case; if empty, the only sheet with content, or else Usual
	Usual  string // such as "edges"
	Option string // that gives Name, if any does
}

// sheetAsCSV returns the stored values of a sheet, a line to a row, and adds its name to the source's.
func (s *Source) sheetAsCSV(r io.Reader, sheet Sheet) (_ io.Reader, err error) {
	defer catchPanic(&err)
	book, err := excelize.OpenReader(io.LimitReader(r, mostWorkbookBytes), excelize.Options{
		RawCellValue: true, UnzipSizeLimit: mostWorkbookBytes, UnzipXMLSizeLimit: mostWorkbookBytes,
	})
	if err != nil {
		return nil, fmt.Errorf("this is no whole .xlsx workbook of up to %d MiB unpacked (%w): save the sheet as CSV", mostWorkbookBytes>>20, err)
	}
	names := slices.DeleteFunc(book.GetSheetList(), func(name string) bool {
		rows, err := sheetRows(book, name, 1)
		return err == nil && rows == nil
	})
	k := slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(name, sheet.Name) || sheet.Name == "" && (len(names) == 1 || strings.EqualFold(name, sheet.Usual))
	})
	switch {
	case len(names) == 0:
		return nil, errors.New("this is an empty workbook, or another zip archive: unpack it, or save the sheet as CSV")
	case k < 0 && sheet.Option == "":
		return nil, fmt.Errorf("the sheets with content are %s: name the one to read %q", prose.QuoteAll(names), sheet.Usual)
	case k < 0:
		return nil, option.Errorf("the sheets with content are %s: choose one with %s", prose.QuoteAll(names), option.Named(sheet.Option))
	}
	s.Name += "[" + prose.Printable(names[k]) + "]"
	rows, err := sheetRows(book, names[k], excelize.TotalRows)
	var text bytes.Buffer
	return &text, cmp.Or(err, csv.NewWriter(&text).WriteAll(rows))
}

// sheetRows reads a sheet as far as count rows with content, or returns nil if it
// has none. It leaves out the empty columns on the left, and pads short rows.
func sheetRows(book *excelize.File, name string, count int) ([][]string, error) {
	sheet, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	left, right, size := excelize.MaxColumns, 0, 0
	for count > 0 && sheet.Next() {
		row, err := sheet.Columns()
		if err != nil {
			return nil, err
		}
		for c, cell := range row {
			row[c] = strings.ReplaceAll(cell, "\n", " ")
			size += len(cell)
		}
		first := slices.IndexFunc(row, func(cell string) bool { return cell != "" })
		if first >= 0 {
			left, right, count = min(left, first), max(right, len(row)), count-1
		}
		rows = append(rows, row)
		if len(rows)*right > mostSheetCells || size > mostWorkbookBytes {
			return nil, fmt.Errorf("the sheet has more than %d cells or %d MiB of text: save it as CSV", mostSheetCells, mostWorkbookBytes>>20)
		}
	}
	if right == 0 {
		return nil, sheet.Error()
	}
	for k, row := range rows {
		rows[k] = append(row, make([]string, right)...)[left:right]
	}
	return rows, sheet.Error()
}
