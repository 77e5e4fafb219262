package table

import (
	"regexp"
	"slices"
	"strings"

	"simstudy/option"
)

// enclosed matches text whose separators do not count.
var enclosed = regexp.MustCompile(`"[^"]*"|\{.*\}|\([^()]*\)`)

// innerSpace matches a space within a field of a line with tabs.
var innerSpace = regexp.MustCompile(`\S +\S`)

// guessSeparator chooses the separator of these lines: the one that most lines
// have, or else spaces.
func guessSeparator(lines []string) (byte, error) {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = enclosed.ReplaceAllString(line[:min(len(line), 1024)], "x")
	}
	having := func(separator byte) []string {
		return slices.DeleteFunc(slices.Clone(bare), func(line string) bool {
			return strings.IndexByte(strings.Trim(line, " "), separator) < 0
		})
	}
	best, split := byte(Spaces), []string(nil)
	for _, separator := range []byte("\t;,|") {
		lines := having(separator)
		// A short table may be outnumbered by the titles above it.
		common := 2*len(lines) >= len(bare) || len(lines) > 1 && slices.Equal(lines, bare[len(bare)-len(lines):])
		if common && len(lines) > len(split) {
			best, split = separator, lines
		}
	}
	switch {
	case best == '\t' && slices.ContainsFunc(split, innerSpace.MatchString) && all(split, isSpacedNumbers):
		return Spaces, nil
	case best == ',' && all(split, endsInSpacedNumbers):
		if len(split) < len(bare) || all(split, isSpacedNumbers) {
			return Spaces, nil
		}
		return 0, commaOr("space", "the commas may separate fields or be decimal commas")
	case best == ';' && len(having(',')) == len(split) && !all(split, commasAreText):
		return 0, commaOr("semicolon", "both commas and semicolons may separate the fields")
	}
	return best, nil
}

func commaOr(other, cause string) error {
	return option.Errorf("%s: give %s or %s, or name the separator in a first line such as sep=;", cause, option.Set("Separator", "comma"), option.Set("Separator", other))
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func isSpacedNumbers(line string) bool { return all(strings.Fields(line), IsNumber) }

// endsInSpacedNumbers reports whether a line is like "a b 0,5".
func endsInSpacedNumbers(line string) bool {
	words := strings.Fields(line)
	named := len(words) >= 3 && !strings.Contains(words[0]+words[1], ",") && all(words[2:], IsNumber)
	return named || len(words) >= 2 && isSpacedNumbers(line)
}

// commasAreText reports whether a line is like "Lee, Ann;Ray, Bob;0,5".
func commasAreText(line string) bool {
	return all(strings.Split(line, ";"), func(field string) bool {
		return strings.Count(field, ",") == strings.Count(field, ", ") || IsNumber(strings.TrimSpace(field))
	})
}
