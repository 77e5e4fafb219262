package netfile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/table"
	"simstudy/internal/testkit"
	"simstudy/network"
)

func seedFiles() []string {
	seeds := []string{lines("id,x / a,1 / b,2"), lines("from;to;x / a;b;0,5"), lines("*Vertices 2 / 1 a ellipse k v / *Edges / *Partition p / *Vertices 2 / 1 / 2")}
	for _, c := range readable {
		seeds = append(seeds, lines(c.text))
	}
	for _, c := range refused {
		seeds = append(seeds, lines(c.text))
	}
	seeds = append(seeds, "class,from,to\n", "class,from,to\na,1,2\na,2,3\nb,1,2\n")
	paths, _ := filepath.Glob(filepath.Join("testdata", "*-*"))
	for _, path := range paths {
		seeds = append(seeds, string(testkit.Must(os.ReadFile(path))))
	}
	return seeds
}

// checkReaders gives text to every reader. Each must return something sound, or
// an error that names the file.
func checkReaders(t *testing.T, text string) {
	groups, err := ReadSeveral(strings.NewReader(text), "file", Options{By: "class"})
	if err == nil && len(groups) == 0 {
		t.Fatalf("%q gives no network, and no error", text)
	}
	for _, check := range []func(*table.Source) (bool, error){soundNetwork, soundArcs, soundTwoModes, soundMatrix, soundPairs, soundNodes} {
		sound := true
		s, err := table.NewSource(strings.NewReader(text), "file", table.Sheet{})
		if err == nil {
			sound, err = check(s)
		}
		if err == nil && !sound || err != nil && !strings.HasPrefix(err.Error(), "file") {
			t.Fatalf("%q gives something unsound, or the error %v", text, err)
		}
	}
}

func soundNetwork(s *table.Source) (bool, error)  { return soundAs(network.Undirected, s) }
func soundArcs(s *table.Source) (bool, error)     { return soundAs(network.Directed, s) }
func soundTwoModes(s *table.Source) (bool, error) { return soundAs(network.Bipartite, s) }

func soundAs(kind network.Kind, s *table.Source) (bool, error) {
	net, err := read(s, Options{Graph: kind})
	if err != nil {
		return false, err
	}
	space, links := net.Graph.Space(), net.Graph.Links()
	return space.Check(links, make([]int, len(links))) == nil && space.Nodes == net.Nodes.Len(), nil
}

func soundMatrix(s *table.Source) (bool, error) {
	t, err := table.New(s, 0)
	if err != nil {
		return false, err
	}
	rows, _, err := layOutMatrix(t).readNumbers(t, network.Undirected)
	return !slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != len(rows) }), err
}

func soundPairs(s *table.Source) (bool, error) {
	rows, err := readPairRows(s, nil)
	if err != nil {
		return false, err
	}
	p, err := rows.arrange(rows.nodes, network.Space{Nodes: rows.nodes.Len()})
	return err == nil && len(p.Columns[0]) == network.PairIndex(int32(p.Nodes.Len()), 0), err
}

func soundNodes(s *table.Source) (bool, error) {
	all, err := readNodes(s, nil, "")
	if err != nil {
		return false, err
	}
	nodes := all[""]
	for i := range nodes.Len() {
		if int(nodes.find([]byte(table.Safe(nodes.Name(i))))) != i {
			return false, nil
		}
	}
	return true, nil
}

func FuzzReaders(f *testing.F) {
	for _, seed := range seedFiles() {
		f.Add(seed)
	}
	f.Fuzz(checkReaders)
}

func TestDamagedFiles(t *testing.T) {
	seeds, random := seedFiles(), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := seeds[random.IntN(len(seeds))]
		for range 1 + random.IntN(3) {
			donor := seeds[random.IntN(len(seeds))]
			at, from := random.IntN(len(text)+1), random.IntN(len(donor))
			text = text[:at] + donor[from:min(len(donor), from+random.IntN(4))] + text[min(len(text), at+random.IntN(1<<random.IntN(7))):]
		}
		checkReaders(t, text)
	}
}
