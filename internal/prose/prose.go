// Package prose words the parts of messages that are put together from data.
package prose

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count writes a number of things, such as "1 cell" or "2,000 cells".
func Count(number int, noun string) string { return english.Plural(number, noun, "") }

// List joins words as in "a, b or c". Of a long list it gives the ends and the length.
func List(words []string, conjunction string) string {
	const most = 24
	if len(words) > most {
		return fmt.Sprintf("%s, …, %s (%d in all)", strings.Join(words[:3], ", "), words[len(words)-1], len(words))
	}
	return english.WordSeries(words, conjunction)
}

// Quote puts text in quotes, and cuts it short if it is long.
func Quote[T string | []byte](text T) string {
	const most = 60
	if len(text) > most {
		return fmt.Sprintf("%q", strings.ToValidUTF8(string(text[:most]), "")+"…")
	}
	return fmt.Sprintf("%q", text)
}

// QuoteAll lists names in quotes.
func QuoteAll(names []string) string {
	quoted := make([]string, len(names))
	for k, name := range names {
		quoted[k] = Quote(name)
	}
	return List(quoted, "and")
}

// Printable quotes a name that holds a line break, a terminal code or the like.
func Printable(name string) string {
	quoted := Quote(name)
	if quoted != `"`+name+`"` {
		return quoted
	}
	return name
}

// Bytes writes an amount of memory or disk, such as "1.5 GiB".
func Bytes(bytes float64) string { return humanize.IBytes(uint64(min(bytes, 1<<63))) }

// OrDash formats a number, or gives a dash for NaN.
func OrDash(format string, x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return fmt.Sprintf(format, x)
}
