package netfile

import (
	"cmp"
	"regexp"
	"strings"

	"simstudy/internal/table"
	"simstudy/network"
)

const matrixMarket = "Matrix Market"

var banner = regexp.MustCompile(`(?i)^\s*%%?MatrixMarket\s+matrix\s+(coordinate|array)\s+(pattern|real|double|integer|unsigned-integer)\s+(general|symmetric|skew-symmetric)\b`)

func (d *draft) parseMatrixMarket() error {
	d.format = matrixMarket
	kind := banner.FindStringSubmatch(strings.ToLower(d.Start))
	if kind == nil {
		return d.Errorf(1, `expected a first line such as "%%%%MatrixMarket matrix coordinate pattern symmetric", of a real, integer or pattern matrix`)
	}
	layout, field, symmetry := kind[1], kind[2], kind[3]
	d.matrix = symmetry == "general"
	lines := &wordLines{Lines: table.NewLines(d.Source)}
	if !lines.next() {
		return cmp.Or(lines.Err(), d.Errorf(lines.Number, "the file ends before the size of the matrix"))
	}
	rows, columns := wholeNumber(lines.word(0)), wholeNumber(lines.word(1))
	if rows != columns && min(rows, columns) > 0 {
		return d.twoModes(lines.Number, rows, columns, "the matrix is not square")
	}
	if err := d.declareNumbered(string(lines.word(0)), lines.Number); err != nil {
		return err
	}
	declared, entry := wholeNumber(lines.word(2)), d.coordinateEntry(field == "pattern")
	if layout == "array" {
		declared, entry = d.arrayEntries(symmetry)
	}
	if declared < 0 || columns < 1 {
		return d.Errorf(lines.Number, "expected the numbers of rows, columns and entries")
	}
	sizeLine, found := lines.Number, 0
	for ; lines.next(); found++ {
		if found < declared {
			if err := entry(lines); err != nil {
				return err
			}
		}
	}
	if lines.Err() == nil && found != declared {
		return d.Errorf(sizeLine, "the file declares %d entries but has %d: it is truncated, or was edited", declared, found)
	}
	return lines.Err()
}

type entryReader func(*wordLines) error

func (d *draft) coordinateEntry(pattern bool) entryReader {
	return func(lines *wordLines) error {
		if len(lines.words) < 2 || len(lines.words) == 2 && !pattern {
			return d.Errorf(lines.Number, "the entry is incomplete: the file may be truncated")
		}
		e, err := d.numberedEdge(lines.words[0], lines.words[1], lines.Number)
		if err != nil {
			return err
		}
		return d.addEntry(e, lines.word(2), lines.Number)
	}
}

// arrayEntries returns the number of entries of a dense matrix, which runs down
// the columns, and their reader.
func (d *draft) arrayEntries(symmetry string) (int, entryReader) {
	n := d.nodes.Len()
	count, top := n*n, func(int) int { return 0 }
	switch symmetry {
	case "symmetric":
		count, top = n*(n+1)/2, func(j int) int { return j }
	case "skew-symmetric":
		count, top = n*(n-1)/2, func(j int) int { return j + 1 }
	}
	i, j := top(0), 0
	return count, func(lines *wordLines) error {
		if len(lines.words) != 1 {
			return d.Errorf(lines.Number, "expected one value a line")
		}
		e := network.Edge{From: int32(i), To: int32(j)}
		i++
		if i == n {
			j++
			i = top(j)
		}
		if isZero(string(lines.words[0])) {
			return nil
		}
		return d.addEntry(e, lines.words[0], lines.Number)
	}
}
