package netfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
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
		values[i] = string(canonical([]byte(a.cells[i].text)))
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
	x, y, found := table.Lookalikes(levels)
	if found {
		a.noticef("took %s and %s as different values", prose.Quote(levels[x]), prose.Quote(levels[y]))
	}

	index := map[string]int32{}
	for k, level := range levels {
		index[table.Caseless(level)] = int32(k)
	}
	for _, value := range values {
		labels = append(labels, index[table.Caseless(value)])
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
	key := func(level string) float64 {
		value, _ := table.Value(level)
		if !table.IsNumber(level) {
			return math.Inf(1)
		}
		return value
	}
	return cmp.Or(cmp.Compare(key(a), key(b)), strings.Compare(a, b))
}
