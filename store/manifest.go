package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"simstudy/power"
)

// Manifest says what a folder is for. It is all that merging, pruning and
// telling a study's status need.
type Manifest struct {
	Output Output      `json:"output"`
	Shards int         `json:"shards"` // into how many the study was last split, or 0
	Design string      `json:"design"` // as run
	Plan   *power.Plan `json:"plan"`
	// Files maps the data files that Design names, by their paths in the
	// folder, to the files that they are copies of.
	Files map[string]string `json:"-"`
}

// Output chooses the tables' files. The zero value is every table, in Parquet.
type Output struct {
	Copies       []string `json:"copies"` // formats beside Parquet: "arrow", "csv", [LaTeX]
	NoReplicates bool     `json:"no_replicates"`
}

// LaTeX is the format of the table of sizes and powers for a paper, which goes with the report.
const LaTeX = "latex"

// Check reports an unknown format.
func (o Output) Check() error {
	for _, format := range o.Copies {
		if encoders[format] == nil && format != LaTeX {
			return fmt.Errorf("%q is not a table format: choose from %s, %s", format, strings.Join(slices.Sorted(maps.Keys(encoders)), ", "), LaTeX)
		}
	}
	return nil
}

// formats ends with Parquet, whose summary is the sign that the tables are complete.
func (o Output) formats() []string {
	copies := slices.DeleteFunc(slices.Sorted(slices.Values(o.Copies)), func(format string) bool { return format == "parquet" || format == LaTeX })
	return append(slices.Compact(copies), "parquet")
}

func (o Output) tables() []string {
	if o.NoReplicates {
		return tableNames[:len(tableNames)-1]
	}
	return tableNames
}

// savedManifest is a manifest as its file holds it.
type savedManifest struct {
	Format int      `json:"format"`
	Data   []string `json:"data"` // the keys of Files
	Manifest
}

func (m Manifest) marshal() ([]byte, error) {
	return json.Marshal(savedManifest{Format, slices.Sorted(maps.Keys(m.Files)), m})
}

// errDamagedManifest marks a manifest that a run may replace.
var errDamagedManifest = errors.New("run the study's design again to replace it; no work is lost")

func readManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, fmt.Errorf("%s is not a study's folder: %w", dir, err)
	} else if err != nil {
		return Manifest{}, err
	}
	m, err := parseManifest(text)
	if err != nil {
		return m, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return m, nil
}

func parseManifest(text []byte) (Manifest, error) {
	var saved savedManifest
	err := json.Unmarshal(text, &saved)
	if err := checkFormat(saved.Format); err != nil {
		return Manifest{}, err
	}
	if err == nil && (saved.Plan == nil || saved.Shards < 0 || saved.Shards > power.MaxShards) {
		err = errors.New("it is incomplete")
	}
	if err == nil {
		err = errors.Join(saved.Plan.Check(), saved.Output.Check())
	}
	if err != nil {
		return Manifest{}, fmt.Errorf("%w: %w", err, errDamagedManifest)
	}
	saved.Files = map[string]string{}
	for _, name := range saved.Data {
		saved.Files[name] = ""
	}
	return saved.Manifest, nil
}
