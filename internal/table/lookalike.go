package table

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Lookalikes finds, among distinct names, two that a person may have meant as
// one, such as "Ann" and "ANN.", or "7" and "007". It returns their indices.
func Lookalikes(names []string) (first, second int, found bool) {
	// Of two lookalikes, at least one differs from their folded form.
	changed := map[string]int{}
	for i, name := range names {
		if folded := fold(name); folded != name {
			if other, seen := changed[folded]; seen {
				return other, i, true
			}
			changed[folded] = i
		}
	}
	for i, name := range names {
		if other, seen := changed[name]; seen {
			return min(i, other), max(i, other), true
		}
	}
	return 0, 0, false
}

// Caseless returns a name in lower case, with single spaces.
func Caseless(name string) string {
	if !utf8.ValidString(name) {
		return name
	}
	name = strings.ToLower(name)
	if strings.ContainsFunc(name, unicode.IsSpace) {
		name = strings.Join(strings.Fields(name), " ")
	}
	return name
}

func fold(name string) string {
	name = Caseless(norm.NFKC.String(name))
	if bare := strings.TrimLeft(strings.Trim(name, `.,;'"*`), "0+"); bare != "" && bare[0] != '.' {
		return bare
	}
	return name
}
