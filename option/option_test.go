package option

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestSpelledWritesOnlyTheOptions(t *testing.T) {
	err := fmt.Errorf("Header.csv:1: %w", Errorf("%q is unclear: give %s or %s", "Header=no", Set("Header", "no"), Named("N")))
	got := Spelled(err, func(o Option) string { return "<" + o.Name + " " + o.Value + ">" })
	const want = `Header.csv:1: "Header=no" is unclear: give <Header no> or <N >`
	if got.Error() != want {
		t.Errorf("got %q, want %q", got, want)
	}
	inner, ok := errors.AsType[*Error](got)
	if !ok || !slices.Equal(inner.Options(), []Option{{"Header", "no"}, {"N", ""}}) {
		t.Errorf("the options of %v are lost", got)
	}
}
