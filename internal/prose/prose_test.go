package prose

import (
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		Count(1, "cell"):                    "1 cell",
		Count(2000, "cell"):                 "2,000 cells",
		List([]string{"a", "b", "c"}, "or"): "a, b or c",
		List(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), "or"): "a, b, c, …, z (26 in all)",
		QuoteAll([]string{"a\n", "b"}):                              `"a\n" and "b"`,
		Quote("x" + strings.Repeat("é", 40)):                        `"x` + strings.Repeat("é", 29) + `…"`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
