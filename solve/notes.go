package solve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"simstudy/internal/decimal"
	"simstudy/model"
)

// explain says how near a curve that never crosses the target comes to it.
func (f *rootFinder) explain(bound string, nearest estimate) string {
	first, last := f.points[0], f.points[len(f.points)-1]
	note := fmt.Sprintf("power is %s %.2f for %s from %s to %s", bound, nearest.power, f.name, decimal.Short(first.x), decimal.Short(last.x))
	if fault, ok := errors.AsType[*model.ParamError](f.obstacle); ok {
		note += fmt.Sprintf("; further on, the model's %s is not valid", fault.Key)
	} else if f.obstacle != nil {
		note += fmt.Sprintf("; further on, %v", f.obstacle)
	}
	return joinNotes(note, f.bend())
}

// bend describes a sure peak or trough in the curve, if there is one.
func (f *rootFinder) bend() string {
	for i := 1; i+1 < len(f.points); i++ {
		before, e, after := f.points[:i], f.points[i], f.points[i+1:]
		if a, b := slices.MinFunc(before, byPower), slices.MinFunc(after, byPower); exceeds(e, a) && exceeds(e, b) {
			return "power is not monotone: " + f.describe(a, e, b)
		}
		if a, b := slices.MaxFunc(before, byPower), slices.MaxFunc(after, byPower); exceeds(a, e) && exceeds(b, e) {
			return "power is not monotone: " + f.describe(a, e, b)
		}
	}
	return ""
}

func (f *rootFinder) describe(points ...estimate) string {
	var text strings.Builder
	for i, e := range points {
		if i > 0 {
			text.WriteString(", ")
		}
		fmt.Fprintf(&text, "%.2f at %s=%s", e.power, f.name, decimal.Short(e.x))
	}
	return text.String()
}

func joinNotes(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "; " + b
}
