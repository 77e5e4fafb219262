package netfile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testenv"
)

func TestFilesOfOtherPrograms(t *testing.T) {
	testenv.Slow(t)
	dir := t.TempDir()
	python := exec.Command(testenv.Python(t, "networkx", "igraph", "pandas", "pyarrow"), filepath.Join("testdata", "write.py"), dir)
	python.Stderr = os.Stderr
	printed, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Sorted(strings.FieldsSeq(string(printed)))
	files, err := os.ReadDir(dir)
	if err != nil || len(files) < 24 || len(want) != 78 {
		t.Fatalf("%d files of %d edges, %v", len(files), len(want), err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			net, err := ReadFile(filepath.Join(dir, file.Name()), Options{})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, e := range net.Graph.Edges() {
				got = append(got, fmt.Sprintf("%d-%d", e.To, e.From))
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("edges are %v, want %v", got, want)
			}
			whole := strings.HasPrefix(file.Name(), "whole")
			if net.Graph.N() != map[bool]int{true: 35, false: 34}[whole] {
				t.Errorf("n = %d", net.Graph.N())
			}
			if strings.Contains(file.Name(), "named") && net.Nodes.Name(33) != "é33" {
				t.Errorf("node 33 is %q", net.Nodes.Name(33))
			}
			if strings.Contains(file.Name(), "club") {
				expectClubs(t, net)
			}
		})
	}
}

func expectClubs(t *testing.T, net *Network) {
	t.Helper()
	club, err := net.Nodes.Attribute("club")
	if err != nil {
		t.Fatal(err)
	}
	labels, levels, err := club.Levels()
	if err != nil || levels[labels[0]] != "Mr. Hi" || levels[labels[33]] != "Officer" || levels[labels[34]] != "None of them" {
		t.Errorf("clubs are %v of %q, %v", labels, levels, err)
	}
}

func TestMatrixMarketOfSciPy(t *testing.T) {
	for _, name := range []string{"scipy-sparse.mtx", "scipy-dense.mtx"} {
		net, err := ReadFile(filepath.Join("testdata", name), Options{})
		expect(t, net, err, "1 2 3 4: 1-2 2-3", weights)
	}
}
