package prose

import (
	"strconv"
	"strings"
)

// OneLine replaces line breaks, and whatever else cannot be printed, by spaces.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

// FewOf lists the first few items, and counts the others by a noun.
func FewOf(items []string, few int, rest string) string {
	if len(items) > few+1 {
		items = append(items[:few:few], Count(len(items)-few, rest))
	}
	return List(items, "and")
}
