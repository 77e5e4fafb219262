package main

import (
	"fmt"
	"io"
	"math"

	"simstudy/internal/decimal"
	"simstudy/internal/tabular"
)

// roughly writes a time in the unit that suits it.
func roughly(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"days", 86400}, {"h", 3600}, {"min", 60}} {
		if seconds >= 2*unit.seconds {
			return twoDigits(seconds/unit.seconds) + " " + unit.name
		}
	}
	if seconds < 0.1 {
		return twoDigits(1000*seconds) + " ms"
	}
	return twoDigits(seconds) + " s"
}

func twoDigits(x float64) string {
	if x < 10 {
		return fmt.Sprintf("%.2g", x)
	}
	return fmt.Sprintf("%.0f", x)
}

// printColumns prints rows as a table, with an indent.
func printColumns(w io.Writer, indent string, rows [][]string) {
	for _, line := range tabular.Align(rows, nil) {
		fmt.Fprintln(w, indent+line) // standard output remembers a failure
	}
}

func valueOr(x float64, missing string) string {
	if math.IsNaN(x) {
		return missing
	}
	return decimal.Short(x)
}
