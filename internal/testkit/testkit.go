// Package testkit has the small helpers that the tests of several packages share.
package testkit

import (
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simstudy/formula"
	"simstudy/network"
)

// Must returns a value whose making cannot fail in a sound test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NoError ends the test if there is an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Func returns the function of u and v that src spells out.
func Func(src string) *formula.Func { return Must(formula.ParseFunc(src)) }

// Graph returns the graph of the pairs i > j that are linked. It asks for them row by row.
func Graph(n int, linked func(i, j int) bool) *network.Graph {
	var edges []network.Edge
	for i := range n {
		for j := range i {
			if linked(i, j) {
				edges = append(edges, network.Edge{From: int32(i), To: int32(j)})
			}
		}
	}
	return network.New(n, edges)
}

// Close fails the test unless got is within a relative tolerance of want.
func Close(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %.15g, want %.15g to a relative %g", what, got, want, tolerance)
	}
}

// ErrorWith fails the test unless there is an error that holds every phrase.
func ErrorWith(t testing.TB, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error is %v, want one with %q", err, phrase)
		}
	}
}

func init() { _ = flag.Set("rapid.seed", "1") } // before the command line is read

// Property checks a property on the same cases in every run. -rapid.seed chooses others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
