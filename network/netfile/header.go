package netfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// mostTitles is how far down a table its header is looked for.
const mostTitles = 12

// These match the usual names of columns, once they have been through [plain].
var (
	weightWord = regexp.MustCompile(`^(edge)?(weights?|w|wt|value|count|n|freq|frequency|strength|edge|tie|link|linked|connected)$`)
	indexWord  = regexp.MustCompile(`^(|x|1|id|index|row|no|key|edge|edgeid|unnamed0)$`)
	nodeWord   = regexp.MustCompile(`^((node|vertex|actor|person|user)s?(id|name|label)?|ids?|names?|label)$`)
)

// headerWord matches words that are likelier in a header than in a node's name.
var headerWord = regexp.MustCompile(`(?i)(^|[ _.])(id|name|node|vertex|from|to|source|target)($|[ _.])`)

// plain returns the letters and digits of a column's name, in lower case.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// columnLike returns the first column with such a name, or -1.
func columnLike(names []string, word *regexp.Regexp) int {
	return slices.IndexFunc(names, func(name string) bool { return word.MatchString(plain(name)) })
}

// seekHeader takes as the header the first row that is plainly one.
func seekHeader(t *table.Table, isHeader func(names []string) bool) {
	rows := t.Head[:min(len(t.Head), mostTitles)]
	k := slices.IndexFunc(rows, func(row table.Row) bool { return isHeader(row.Cells) })
	if k >= 0 && t.Header == nil {
		t.Skip(k)
		t.TakeHeader()
	}
}

// holdsNumbers reports whether column c of the rows has numbers, and nothing else but gaps.
func holdsNumbers(rows []table.Row, c int) bool {
	cells := slices.DeleteFunc(column(rows, c), table.IsMissing)
	return len(cells) > 0 && !slices.ContainsFunc(cells, isText)
}

// isText reports whether a cell is neither a number nor missing.
func isText(cell string) bool {
	_, ok := table.Value(cell)
	return !ok && !table.IsMissing(cell)
}

// firstRowDiffers reports whether the first row is a header by its look: it has
// text above a column of numbers, or the empty corner above row names.
func firstRowDiffers(rows []table.Row) bool {
	if len(rows) < 2 {
		return false
	}
	first := rows[0]
	if first.Cell(0) == "" && rows[1].Cell(0) != "" && len(first.Cells) > 1 {
		return true
	}
	for c, cell := range first.Cells {
		if isText(cell) && holdsNumbers(rows[1:], c) {
			return true
		}
	}
	return false
}

// countsUp reports whether cells run 0, 1, 2, … or 1, 2, 3, …
func countsUp(cells []string) bool {
	for k, cell := range cells {
		if wholeNumber(cell) != wholeNumber(cells[0])+k {
			return false
		}
	}
	return len(cells) > 0 && (cells[0] == "0" || cells[0] == "1")
}

func column(rows []table.Row, c int) []string {
	cells := make([]string, len(rows))
	for k, row := range rows {
		cells[k] = row.Cell(c)
	}
	return cells
}

// chooseColumn returns the column with this name, or this number from 1.
func chooseColumn(t *table.Table, name string) (int, error) {
	names := make([]string, t.Width())
	for c := range names {
		names[c] = columnName(t, c)
	}
	c, err := findColumn(names, name)
	number := wholeNumber(name)
	if err != nil && 1 <= number && number <= len(names) {
		return number - 1, nil
	}
	return c, t.At(0, err)
}

// commentHeader returns the names of the columns if a comment gives them. Where
// spaces separate the fields, a sentence could pass for them, so isHeader must agree.
func commentHeader(t *table.Table, isHeader func(names []string) bool) []string {
	names := t.CommentRow()
	if names == nil || t.IsSpaced() && !isHeader(names) {
		return nil
	}
	return names
}

// findEdgesHeader takes the header of an edge list, if it has one.
func findEdgesHeader(t *table.Table, options Options) {
	if t.Header == nil && namesColumn(t, options.By) {
		t.TakeHeader()
		return
	}
	if options.Header != nil && !*options.Header {
		return
	}
	isHeader := func(names []string) bool {
		chosen := options.Columns
		return namesEnds(names) || len(chosen) > 1 && !table.IsNumber(chosen[0]) && slices.Contains(names, chosen[0]) && slices.Contains(names, chosen[1])
	}
	seekHeader(t, isHeader)
	if t.Header != nil || len(t.Head) == 0 {
		return
	}
	first := t.Head[0]
	a, b := first.Cell(0), first.Cell(1)
	below := append(column(t.Head[1:], 0), column(t.Head[1:], 1)...)
	recurs := slices.Contains(below, a) || slices.Contains(below, b)
	comment := commentHeader(t, func(names []string) bool {
		return isHeader(names) || areTwins(names[0], names[1]) || len(names) > 2 && areTwins(names[1], names[2])
	})
	numberAsEnd := (table.IsNumber(a) || table.IsNumber(b)) && a != "0" && b != "0" // pandas names columns from 0
	switch {
	case firstRowDiffers(t.Head) && !numberAsEnd, !recurs && namesColumns(a, b, below):
		t.TakeHeader()
		if options.Header == nil && !namesEnds(t.Header) {
			t.Noticef(first.Line, "took %s as a header; give %s if it is an edge", prose.Quote(strings.Join(first.Cells, ", ")), options.spell(noHeader.Option))
		}
	case options.Header != nil && (comment == nil || !isHeader(comment) && !recurs && !slices.ContainsFunc(first.Cells, table.IsNumber)):
		t.TakeHeader()
	case comment != nil:
		t.Header = comment
		if options.Header == nil && !isHeader(comment) {
			t.Noticef(0, "took the comment %s as a header; if it is an edge, put its first name in quotes", prose.Quote(strings.Join(comment, ", ")))
		}
	}
}

// namesColumns reports whether a and b read as names of columns, such as "gene1"
// and "gene2", where the names below them do not.
func namesColumns(a, b string, below []string) bool {
	switch {
	case len(below) == 0:
		return false
	case a == "0" && b == "1": // pandas's default names
		return !slices.ContainsFunc(below, table.IsNumber)
	case areTwins(a, b):
		return !slices.ContainsFunc(below, func(name string) bool { return strings.HasPrefix(plain(name), stem(a)) })
	default:
		return (headerWord.MatchString(a) || headerWord.MatchString(b)) && !slices.ContainsFunc(below, headerWord.MatchString)
	}
}
