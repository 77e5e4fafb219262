package design

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Error is a fault in a design file.
type Error struct {
	Path string
	Line int // from 1; 0 if the fault is not on one line
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// place is where a value was written, and under which key.
type place struct {
	path string
	line int
	key  string
}

func (p place) errorf(format string, args ...any) error {
	return &Error{p.path, p.line, keyed(p.key, fmt.Errorf(format, args...))}
}

func keyed(key string, err error) error {
	if key == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", key, err)
}

// synonyms maps words that people use to those that designs use.
var synonyms = map[string]string{
	"null": "h0", "h1": "truth", "alternative": "truth", "reps": "replicates", "level": "alpha",
	"type": "model", "erdos-renyi": "er", "gnp": "er", "two-sided": "both",
}

// advise says which of the choices a word was probably meant to be, or else lists them.
func advise(word string, choices []string) string {
	if meant := nearest(word, choices); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return "use " + list(choices, "or")
}

// nearest returns the choice that a word is a slip for, or "".
func nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, least := "", 1+min(3, utf8.RuneCountInString(word)/2)
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(choice)))) {
			distance = 1 // two letters swapped
		}
		if synonyms[word] == choice {
			distance = 0
		}
		if distance < least {
			best, least = choice, distance
		}
	}
	return best
}

// list joins words as prose does, and abridges a long list.
func list(words []string, conjunction string) string {
	const most = 24
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	if len(words) > most {
		return fmt.Sprintf("%s, …, %s (%d values)", strings.Join(words[:3], ", "), words[last], len(words))
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// quote puts quotes round the start of a text.
func quote(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
