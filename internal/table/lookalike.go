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
	seen := make(map[string]int, len(names))
	for i, name := range names {
		folded := fold(name)
		other, found := seen[folded]
		if found {
			return other, i, true
		}
		seen[folded] = i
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
	bare := strings.TrimLeft(strings.Trim(name, `.,;'"*`), "0+")
	if bare != "" && bare[0] != '.' {
		return bare
	}
	return name
}
