package netfile

import (
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/table"
)

// endWords are the names of the two ends of an edge, the surest first.
var endWords = [][2]*regexp.Regexp{
	{endWord("from"), endWord("to")},
	{endWord("from|source|src|sender|ego|origin|citing"), endWord("to|target|tgt|dst|dest|destination|receiver|recipient|alter|cited")},
	{endWord("from|source|start|tail"), endWord("to|target|end|head")},
}

func endWord(words string) *regexp.Regexp {
	const noun = `(node|vertex|user)?(id|name|label)?`
	return regexp.MustCompile(`^` + noun + `(` + words + `)` + noun + `$`)
}

// namedEnds returns the columns that have the usual names of ends, or -1 and -1.
func namedEnds(names []string) (from, to int) {
	for _, words := range endWords {
		from, to = columnLike(names, words[0]), columnLike(names, words[1])
		if from >= 0 && to >= 0 {
			return from, to
		}
	}
	return -1, -1
}

func namesEnds(names []string) bool {
	from, _ := namedEnds(names)
	return from >= 0
}

// areTwins reports whether two names differ only in ending 1 and 2, A and B, or the like.
func areTwins(a, b string) bool {
	endings := strings.TrimPrefix(plain(a), stem(a)) + strings.TrimPrefix(plain(b), stem(a))
	return stem(a) == stem(b) && slices.Contains([]string{"12", "ab", "ij", "uv", "xy"}, endings) || stem(a) == "level" && endings == "01"
}

// stem returns a plain name without its last character.
func stem(name string) string {
	name = plain(name)
	return name[:max(0, len(name)-1)]
}

// twinColumns returns the first two columns with names such as "person1" and
// "person2" that may be the ends, or -1 and -1.
func twinColumns(t *table.Table, first int) (from, to int) {
	names := t.Header[:min(len(t.Header), mostColumns)]
	for from := first; from < len(names); from++ {
		root := stem(names[from])
		to := slices.IndexFunc(names, func(name string) bool { return areTwins(names[from], name) })
		series := slices.ContainsFunc(names, func(name string) bool { return plain(name) == root+"3" || plain(name) == root+"c" })
		measures := from > first && holdsNumbers(t.Head, from) && !nodeWord.MatchString(root) && plain(names[from]) != "i" && plain(names[from]) != "u"
		if to > from && !series && !measures && !table.IsNumber(names[from]) {
			return from, to
		}
	}
	return -1, -1
}

// endColumns returns the columns that hold the two ends of a pair, and whether
// the header says so. If it does not, they are the first two after any row names.
func endColumns(t *table.Table) (from, to int, named bool) {
	first := rowNameColumns(t)
	from, to = namedEnds(t.Header)
	twin, other := twinColumns(t, first)
	switch {
	case from >= 0 && (twin < 0 || plain(t.Header[from]) != "start"): // which is often a time
		return from, to, true
	case twin >= 0:
		return twin, other, true
	}
	return first, first + 1, false
}

// rowNameColumns counts the columns that R and pandas put in front of the data.
// Two without a name are an index of pairs, and so are the ends.
func rowNameColumns(t *table.Table) int {
	count, width := 0, min(t.Width(), len(t.Header))
	if width > 0 && weightWord.MatchString(plain(t.Header[width-1])) {
		width--
	}
	for count+2 < width && t.Header[count+1] != "" {
		name := t.Header[count]
		if name != "" && (!indexWord.MatchString(plain(name)) || len(t.Head) < 3 || !countsUp(column(t.Head, count))) {
			break
		}
		count++
	}
	return count
}
