package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"simstudy/gof"
	"simstudy/internal/prose"
	"simstudy/motif"
)

// arcNouns name the directed motifs that tell of something beside the degrees.
var arcNouns = map[string]string{
	"mutual": "mutual pairs", "transitive": "transitive triples", "cyclic": "cycles of three", "two-path": "paths of two arcs",
}

// ofNamedRows returns the findings of structure, of score, and of directed motifs.
func (e evidence) ofNamedRows() (findings []finding) {
	for _, name := range slices.Sorted(maps.Keys(e.rows)) {
		row := e.rows[name]
		test, part, _ := strings.Cut(name, ":")
		f := finding{size: math.Abs(departure(row))}
		switch {
		case test == "motif" && arcNouns[part] != "":
			f.words = fmt.Sprintf("%s of %s (z = %.1f)", amountOf(row), arcNouns[part], departure(row))
		case test == "score":
			f.words = fmt.Sprintf("an effect of %s (z = %.1f)", prose.Printable(part), row.Z)
		case test == "structure":
			f.words = e.ofStructure(part, row)
		}
		if row.Curve != nil {
			f.size = min(f.size, 2) // a count says it more plainly, and so comes first
		}
		if f.words != "" {
			findings = append(findings, f)
		}
	}
	return findings
}

func amountOf(row *gof.VerdictRow) string {
	if departure(row) < 0 {
		return "a deficit"
	}
	return "an excess"
}

// ofStructure returns "" for a row that repeats a motif.
func (e evidence) ofStructure(part string, row *gof.VerdictRow) string {
	figures := fmt.Sprintf("%s against %s expected", formatFigure(row.Statistic), formatFigure(row.NullMean))
	triangles := cmp.Or(e.rows["motif:triangle"], e.rows["motif:transitive"])
	switch {
	case part == "triangles" && triangles != nil, part == "mutual" && e.rows["motif:mutual"] != nil, part == "four-cycles" && e.rowOf(motif.FourCycle) != nil:
		return ""
	case part == "shared-partners" && cmp.Or(triangles, e.rows["structure:triangles"]) != nil:
		return ""
	case part == "assortativity":
		return fmt.Sprintf("a correlation of %.3f between the degrees of linked nodes, against %.3f expected", row.Statistic, row.NullMean)
	case row.Curve == nil:
		return fmt.Sprintf("%s of %s (%s)", amountOf(row), cmp.Or(arcNouns[part], part), figures)
	case strings.HasSuffix(part, "degrees"):
		return fmt.Sprintf("an unusual distribution of %s (standard deviation %s)", strings.Replace(part, "w-", "w ", 1), figures)
	case formatFigure(row.Statistic) == formatFigure(row.NullMean):
		return "an unusual distribution of " + strings.ReplaceAll(part, "-", " ")
	default:
		return fmt.Sprintf("an unusual distribution of %s (mean %s)", strings.ReplaceAll(part, "-", " "), figures)
	}
}
