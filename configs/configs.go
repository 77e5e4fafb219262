// Package configs holds the built-in designs, which are ordinary design files.
package configs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// Group is a name that stands for several built-in designs.
type Group struct {
	Name    string
	Summary string
	Designs []string
}

// Groups returns the groups. Every built-in design is in one.
func Groups() []Group {
	return []Group{
		{"paper", "the simulation study of Ouadah, Robin and Latouche (2020)", []string{
			"her-power", "eg-power", "her-sparse-a", "eg-sparse-a", "her-sparse-b",
		}},
		{"slides", "the studies in Röllin's slides (2022) on centred subgraph counts", withPrefix("slides-")},
		{"calibration", "the level of the Monte Carlo p-value under each fitted null", withPrefix("calibration-")},
		{"levels", "the level of the verdict under nulls that allow for degrees, and on directed and bipartite graphs", withPrefix("levels-")},
		{"examples", "a methods paper's simulation section, and power studies of other kinds of data", []string{
			"showcase", "corrected-tests", "corrected-nett", "directed-power", "bipartite-power", "classrooms",
		}},
		{"compare", "five tests side by side, by size-adjusted power", withPrefix("compare-")},
	}
}

// Names returns the names of the built-in designs, in alphabetical order.
func Names() []string { return withPrefix("") }

// Text returns the file of a built-in design, and whether there is one of that name.
func Text(name string) ([]byte, bool) {
	text, err := files.ReadFile(name + ".yaml")
	return text, err == nil
}

func withPrefix(prefix string) []string {
	names, _ := fs.Glob(files, prefix+"*.yaml") // only a malformed pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}
