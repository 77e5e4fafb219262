package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/store"
)

// noteEarlier says how a study differs from the one that its folder held.
func noteEarlier(w io.Writer, folder *store.Folder) {
	fmt.Fprintf(w, "%s held another version of the study. Its work is kept, and its outputs are now in %s.\n", folder.Dir, folder.EarlierDir)
	earlier, plan := folder.Earlier, folder.Plan
	if earlier == nil {
		return
	}
	changes := designChanges(folder.EarlierDesign, folder.Design)
	for _, change := range changes {
		fmt.Fprintln(w, "  changed:", change)
	}
	if earlier.Sampler != plan.Sampler {
		fmt.Fprintf(w, "%s was run with sampler version %d. Version %d draws other graphs, so all are computed again.\n",
			folder.Dir, earlier.Sampler, plan.Sampler)
	} else if len(changes) == 0 {
		fmt.Fprintln(w, "  changed: the order of the axes, or the way that this version of simstudy computes a test")
	}
	if earlier.Replicates > plan.Replicates && earlier.Precision+plan.Precision == 0 {
		fmt.Fprintf(w, "The tables in %s had %s a cell, and this run asks for only %s; add --replicates %d to keep them all.\n",
			folder.Dir, prose.Count(earlier.Replicates, "replicate"), humanize.Comma(int64(plan.Replicates)), earlier.Replicates)
	}
}

// designChanges describes each value that differs between two designs as run.
func designChanges(before, after string) []string {
	var old, now map[string]any
	if yaml.Unmarshal([]byte(before), &old) != nil || yaml.Unmarshal([]byte(after), &now) != nil || old == nil {
		return nil
	}
	return mappingChanges("", old, now)
}

func mappingChanges(prefix string, before, after map[string]any) []string {
	both := maps.Clone(before)
	maps.Copy(both, after)
	var changes []string
	for _, key := range slices.Sorted(maps.Keys(both)) {
		changes = append(changes, valueChanges(prefix+key, before[key], after[key])...)
	}
	return changes
}

func valueChanges(key string, before, after any) []string {
	oldMapping, _ := before.(map[string]any)
	newMapping, _ := after.(map[string]any)
	if oldMapping != nil && newMapping != nil {
		return mappingChanges(key+".", oldMapping, newMapping)
	}
	old, now := formatValue(before), formatValue(after)
	switch {
	case old == now:
		return nil
	case strings.HasPrefix(old, "data/") && strings.HasPrefix(now, "data/") && path.Base(old) == path.Base(now):
		return []string{fmt.Sprintf("%s, in the contents of %s", key, prose.Printable(path.Base(now)))}
	default:
		return []string{fmt.Sprintf("%s, from %s to %s", key, prose.Printable(old), prose.Printable(now))}
	}
}

// formatValue writes a value on one line, much as a design does.
func formatValue(value any) string {
	if value == nil {
		return "nothing"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.NewReplacer(`"`, "", "\n", "").Replace(text.String())
}
