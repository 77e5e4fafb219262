// Package testkit has the small helpers that the tests of several packages share.
package testkit

import (
	"testing"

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
