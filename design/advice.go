package design

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"simstudy/internal/prose"

	"github.com/agnivade/levenshtein"
)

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
	return "use " + prose.List(choices, "or")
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
		if distance < least && distance < len(choice) {
			best, least = choice, distance
		}
	}
	return best
}
