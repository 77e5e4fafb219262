package netfile

import (
	"cmp"
	"regexp"
	"strings"

	"simstudy/internal/table"
	"simstudy/network"
)

const matrixMarket = "Matrix Market"

var banner = regexp.MustCompile(`^\s*%%?matrixmarket\s+matrix\s+(coordinate|array)\s+(pattern|real|double|integer|unsigned-integer)\s+(general|symmetric|skew-symmetric)\b`)

func (d *draft) parseMatrixMarket() error {
	d.format = matrixMarket
	kind := banner.FindStringSubmatch(strings.ToLower(d.Start))
	if kind == nil {
		return d.Errorf(1, `expected a first line such as "%%%%MatrixMarket matrix coordinate pattern symmetric", of a real, integer or pattern matrix`)
	}
	dense, pattern, symmetry := kind[1] == "array", kind[2] == "pattern", kind[3]
	d.matrix, d.symmetric = symmetry == "general", symmetry != "general"
	lines := &wordLines{Lines: table.NewLines(d.Source)}
	found := lines.next()
	n, columns, declared := wholeNumber(lines.word(0)), wholeNumber(lines.word(1)), wholeNumber(lines.word(2))
	// A dense matrix runs down its columns, each from its top row.
	top := func(int) int { return 0 }
	switch {
	case !found || columns < 1 || declared < 0 && !dense:
		return cmp.Or(lines.Err(), d.Errorf(lines.Number, "expected the numbers of rows, columns and entries"))
	case n != columns && d.symmetric || columns > maxNodes:
		return d.Errorf(lines.Number, "a symmetric matrix must be square, and any may have at most %d columns", maxNodes)
	case dense && symmetry == "symmetric":
		declared, top = n*(n+1)/2, func(j int) int { return j }
	case dense && symmetry == "skew-symmetric":
		declared, top = n*(n-1)/2, func(j int) int { return j + 1 }
	case dense:
		declared = n * columns
	}
	err := d.declareNumbered(string(lines.word(0)), lines.Number)
	if err == nil {
		d.nodes.numbered = max(n, columns)
	}
	sizeLine, entries := lines.Number, 0
	for i, j := top(0), 0; err == nil && lines.next(); i, entries = i+1, entries+1 {
		if i == n {
			i, j = top(j+1), j+1
		}
		switch {
		case entries >= declared:
		case dense && len(lines.words) != 1, !dense && len(lines.words) < 3 && !pattern:
			err = d.Errorf(lines.Number, "the line does not hold one whole entry: the file may be truncated")
		case !dense:
			err = d.addNumbered(lines.word(0), lines.word(1), lines.word(2), lines.Number)
		case !isZero(string(lines.word(0))):
			err = d.addEntry(network.Edge{From: int32(i), To: int32(j)}, lines.word(0), lines.Number)
		}
	}
	err = cmp.Or(err, lines.Err())
	if err == nil && entries != declared {
		return d.Errorf(sizeLine, "the file declares %d entries but has %d: it is truncated, or was edited", declared, entries)
	}
	if err == nil && (n != columns || d.options.Graph == network.Bipartite && d.matrix) {
		return d.separateModes(Numbered(n), Numbered(columns))
	}
	return err
}
