package table

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testkit"

	"pgregory.net/rapid"
)

type failer interface{ Fatal(...any) }

func source(t failer, text string) *Source {
	s, err := NewSource(strings.NewReader(text), "f", Sheet{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLineEndsAcrossTheBuffersEdge(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for _, size := range []int{bufferSize - 3, bufferSize - 2, bufferSize - 1, bufferSize, 3 * bufferSize} {
			want := []string{strings.Repeat("x", size), "", "y", "z"}
			lines := NewLines(source(t, strings.Join(want, end)))
			var got []string
			for line, ok := lines.Next(); ok; line, ok = lines.Next() {
				got = append(got, string(line))
			}
			if !slices.Equal(got, want) || lines.Number != 4 || !lines.Unterminated {
				t.Errorf("%q after %d bytes: %d lines", end, size, len(got))
			}
		}
	}
}

func TestReadsWhatTheStandardLibraryWrites(t *testing.T) {
	cell := rapid.StringMatching(`"[a-c]|[a-cé][a-c,;"\t\n {}]{0,4}[a-c",;]`)
	testkit.Property(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 2*headRows).Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		if err := w.WriteAll(want); err != nil {
			t.Fatal(err)
		}
		table, err := New(source(t, text.String()), byte(w.Comma))
		if err != nil {
			t.Fatal(err)
		}
		var got [][]string
		for table.Next() {
			got = append(got, []string{string(table.Field(0)), string(table.Field(1)), string(table.Field(2))})
		}
		if table.Err() != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("read %q, %v", got, table.Err())
		}
	})
}

func TestEndlessLineIsRefused(t *testing.T) {
	_, err := New(source(t, "a,b\n"+strings.Repeat("x", MaxLine+1)), 0)
	testkit.ErrorWith(t, err, "f:2: the line is longer")
}

func TestSafeTextIsNoFormulaAndReadsBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		text := rapid.StringMatching(`['=+@a1-]{1,4}`).Draw(t, "text")
		safe := Safe(text)
		if strings.ContainsAny(safe[:1], "=+-@") && !IsNumber(safe) || string(Unescaped([]byte(safe))) != text {
			t.Fatalf("%q is written %q", text, safe)
		}
	})
}
