// Package testnet has the observed networks that the tests of several packages share.
package testnet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/network/netfile"
)

// Read reads a network from the text of its files, with ";" for line ends.
func Read(t testing.TB, edges, nodes, pairs string) *netfile.Network {
	t.Helper()
	file := func(text string) string {
		if text == "" {
			return ""
		}
		path := filepath.Join(t.TempDir(), "file.csv")
		testkit.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, ";", "\n")), 0o600))
		return path
	}
	net, err := netfile.ReadFile(file(edges), netfile.Options{Nodes: file(nodes), Pairs: file(pairs)})
	testkit.NoError(t, err)
	return net
}

// FourNodes returns a path and an isolated node, with the attributes side and age.
func FourNodes(t testing.TB, pairs string) *netfile.Network {
	t.Helper()
	return Read(t, "a,b;b,c", "id,side,age;a,x,0.1;b,y,0.2;c,x,0.3;d,y,0.3", pairs)
}

// Karate returns the karate club, for a package at the top of the repository.
func Karate(t testing.TB) *netfile.Network {
	t.Helper()
	dir := filepath.Join("..", "examples", "karate")
	net, err := netfile.ReadFile(filepath.Join(dir, "edges.csv"), netfile.Options{Nodes: filepath.Join(dir, "nodes.csv")})
	testkit.NoError(t, err)
	return net
}

// EdgeList returns a graph as it is read from an edge list. n is its true size, or 0 if that is not told.
func EdgeList(g *network.Graph, n int) *netfile.Network {
	text := []byte("from,to\n")
	for _, e := range g.Edges() {
		text = fmt.Appendf(text, "v%05d,v%05d\n", e.From, e.To)
	}
	return testkit.Must(netfile.Read(strings.NewReader(string(text)), "edges.csv", netfile.Options{N: n}))
}
