package netfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// Levels returns the distinct values in order, and each node's index among
// them. No value may be missing. Words that differ only in letter case or
// spacing are one value, under its commonest spelling: see [Attribute.Notices].
func (a *Attribute) Levels() (labels []int32, levels []string, err error) {
	if err := a.checkComplete(); err != nil {
		return nil, nil, err
	}
	values, uses := make([]string, a.nodes.Len()), map[string]int{}
	for i := range values {
		values[i] = string(canonical([]byte(a.values[i])))
		uses[values[i]]++
	}
	spellings := slices.SortedFunc(maps.Keys(uses), func(x, y string) int { return cmp.Or(uses[y]-uses[x], strings.Compare(x, y)) })
	a.Notices = nil
	usual := map[string]string{}
	for _, spelling := range spellings {
		key := table.Caseless(spelling)
		other, seen := usual[key]
		if !seen {
			usual[key], levels = spelling, append(levels, spelling)
			continue
		}
		if utf8.RuneCountInString(key) <= longestCode {
			return nil, nil, a.errorAt(slices.Index(values, spelling), fmt.Errorf(
				"%s differs from %s only in letter case: spell them alike if they are one value, or else rename one", prose.Quote(spelling), prose.Quote(other)))
		}
		if a.Notices == nil {
			a.noticef("took values that differ only in letter case or spacing as one, such as %s and %s", prose.Quote(spelling), prose.Quote(other))
		}
	}
	slices.SortFunc(levels, compareLevels)
	if x, y, found := table.Lookalikes(levels); found {
		a.noticef("took %s and %s as different values", prose.Quote(levels[x]), prose.Quote(levels[y]))
	}

	index := map[string]int32{}
	for _, spelling := range spellings {
		k, _ := slices.BinarySearchFunc(levels, usual[table.Caseless(spelling)], compareLevels)
		index[spelling] = int32(k)
	}
	labels = make([]int32, len(values))
	for i, value := range values {
		labels[i] = index[value]
	}
	return labels, levels, nil
}

// longestCode is the length up to which letter case may carry meaning, as in the genotypes AA and Aa.
const longestCode = 2

func (a *Attribute) noticef(format string, args ...any) {
	a.Notices = append(a.Notices, fmt.Sprintf("%s: %s: ", a.source.Name, prose.Quote(a.Name))+fmt.Sprintf(format, args...))
}

// compareLevels puts numbers first, by value.
func compareLevels(a, b string) int {
	key := func(level string) (isText int, value float64) {
		if !table.IsNumber(level) {
			return 1, 0
		}
		value, _ = table.Value(level)
		return 0, value
	}
	textA, valueA := key(a)
	textB, valueB := key(b)
	return cmp.Or(textA-textB, cmp.Compare(valueA, valueB), strings.Compare(a, b))
}
