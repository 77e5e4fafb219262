package netfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"simstudy/internal/table"
)

// mostTitles is how far down a table its header is looked for.
const mostTitles = 12

// These match the usual names of columns, once they have been through [plain].
var (
	fromWord   = endWord("from|source|src|sender|ego|origin|start|tail|citing")
	toWord     = endWord("to|target|tgt|dst|dest|destination|receiver|recipient|alter|end|head|cited")
	weightWord = regexp.MustCompile(`^(edge)?(weights?|w|wt|value|count|n|freq|frequency|strength|edge|tie|link|linked|connected)$`)
	indexWord  = regexp.MustCompile(`^(|x|1|id|index|row|no|key|edge|edgeid|unnamed0)$`)
	nodeWord   = regexp.MustCompile(`^((node|vertex|actor|person|user)s?(id|name|label)?|ids?|names?|label)$`)
)

func endWord(words string) *regexp.Regexp {
	const noun = `(node|vertex|user)?(id|name|label)?`
	return regexp.MustCompile(`^` + noun + `(` + words + `)` + noun + `$`)
}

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

func namesEnds(names []string) bool {
	return columnLike(names, fromWord) >= 0 && columnLike(names, toWord) >= 0
}

// seekHeader takes as the header the first row that is plainly one.
func seekHeader(t *table.Table, isHeader func(names []string) bool) {
	if t.Header != nil {
		return
	}
	rows := t.Head[:min(len(t.Head), mostTitles)]
	if k := slices.IndexFunc(rows, func(row table.Row) bool { return isHeader(row.Cells) }); k >= 0 {
		t.Skip(k)
		t.TakeHeader()
	}
}

// holdsNumbers reports whether column c of the rows has numbers, and nothing else but gaps.
func holdsNumbers(rows []table.Row, c int) bool {
	found := false
	for _, row := range rows {
		if _, ok := table.Value(row.Cell(c)); ok {
			found = true
		} else if !table.IsMissing(row.Cell(c)) {
			return false
		}
	}
	return found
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
		if _, ok := table.Value(cell); !ok && !table.IsMissing(cell) && holdsNumbers(rows[1:], c) {
			return true
		}
	}
	return false
}

// countsUp reports whether cells run 0, 1, 2, … or 1, 2, 3, …
func countsUp(cells []string) bool {
	if len(cells) == 0 || cells[0] != "0" && cells[0] != "1" {
		return false
	}
	for k, cell := range cells {
		if wholeNumber(cell) != wholeNumber(cells[0])+k {
			return false
		}
	}
	return true
}

func column(rows []table.Row, c int) []string {
	cells := make([]string, len(rows))
	for k, row := range rows {
		cells[k] = row.Cell(c)
	}
	return cells
}

// endColumns returns the columns of a table that hold the two ends of a pair.
func endColumns(t *table.Table) (from, to int) {
	if namesEnds(t.Header) {
		return columnLike(t.Header, fromWord), columnLike(t.Header, toWord)
	}
	if t.Header == nil || t.Width() < 3 {
		return 0, 1
	}
	if t.Header[0] == "" || indexWord.MatchString(plain(t.Header[0])) && len(t.Head) > 2 && countsUp(column(t.Head, 0)) {
		from = 1
	}
	// Among more columns, prefer two such as "person1" and "person2".
	for c := from; c+1 < len(t.Header); c++ {
		if areTwins(t.Header[c], t.Header[c+1]) && plain(t.Header[c]) != "v1" {
			if c == from || !holdsNumbers(t.Head, c) || nodeWord.MatchString(stem(t.Header[c])) {
				return c, c + 1
			}
		}
	}
	return from, from + 1
}

// stem returns a plain name without its last character.
func stem(name string) string {
	name = plain(name)
	return name[:max(0, len(name)-1)]
}

// areTwins reports whether two names differ only in ending 1 and 2, A and B, or the like.
func areTwins(a, b string) bool {
	if stem(a) == "" || stem(a) != stem(b) {
		return false
	}
	endings := plain(a)[len(stem(a)):] + plain(b)[len(stem(b)):]
	return slices.Contains([]string{"12", "ab", "ij", "uv", "xy"}, endings)
}

// chooseColumn returns the column with this name, or this number from 1.
func chooseColumn(t *table.Table, name string) (int, error) {
	names := make([]string, t.Width())
	for c := range names {
		names[c] = columnName(t, c)
	}
	c, err := findColumn(names, name)
	if err == nil {
		return c, nil
	}
	if number, notNumber := strconv.Atoi(name); notNumber == nil && 1 <= number && number <= len(names) {
		return number - 1, nil
	}
	return 0, t.Errorf(0, "%w", err)
}
