package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"simstudy/power"
)

func writeSolutions(w io.Writer, study *power.Study, search power.Search, solutions []power.Solution) error {
	solved := slices.Index(study.Axes, search.Axis)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(axes []string, test, alpha, rest string) {
		cells := append(slices.Delete(slices.Clone(axes), solved, solved+1), test)
		if len(study.Alphas) > 1 {
			cells = append(cells, alpha)
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t")+"\t"+rest, "\t"))
	}
	fmt.Fprintf(table, "%s: the %s that gives power %g\n\n", study.Name, search.Axis, search.Target)
	row(study.Axes, "test", "alpha", search.Axis+"\tinterval\tby theory\tpower there")
	for _, s := range solutions {
		axes := make([]string, len(s.Values))
		for i, value := range s.Values {
			axes[i] = valueOr(value, "-")
		}
		rest := fmt.Sprintf("-\t-\t-\t%s: %s", s.Outcome, s.Note)
		if s.Outcome == power.Solved {
			rest = strings.TrimSpace(fmt.Sprintf("%s\t%s to %s\t%s\t%.3f (%.3f to %.3f)  %s", axes[solved],
				valueOr(s.Lo, "?"), valueOr(s.Hi, "?"), valueOr(s.Theory, "-"), s.Power, s.PowerLo, s.PowerHi, s.Note))
		}
		row(axes, s.Test, power.Format(s.Alpha), rest)
	}
	return table.Flush()
}

func writeSolutionsJSON(w io.Writer, axes []string, solved string, solutions []power.Solution) error {
	objects := make([]map[string]any, len(solutions))
	for i, s := range solutions {
		object := map[string]any{
			"test": s.Test, "alpha": s.Alpha, "outcome": s.Outcome, "note": s.Note, "replicates": s.Replicates,
			solved + "_lo": s.Lo, solved + "_hi": s.Hi, solved + "_theory": s.Theory,
			"power": s.Power, "power_lo": s.PowerLo, "power_hi": s.PowerHi,
		}
		for j, axis := range axes {
			object[axis] = s.Values[j]
		}
		for key, value := range object {
			if x, isNumber := value.(float64); isNumber && math.IsNaN(x) {
				object[key] = nil
			}
		}
		objects[i] = object
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(objects)
}
