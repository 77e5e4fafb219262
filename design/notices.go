package design

import (
	"cmp"
	"slices"

	"simstudy/gof"
)

// Notices returns what is allowed but may be a mistake: in the design, and in
// the data files that have been read.
func (d *Design) Notices() []string {
	var notices []string
	for _, axis := range d.Axes {
		if !d.uses(axis.Name) && len(axis.Values) > 1 {
			notices = append(notices, d.Source+": no model or test uses the axis "+axis.Name+", so all its values give the same results")
		}
	}
	for _, t := range d.tests {
		if d.h0 != nil && t.Test == "spectral" && cmp.Or(string(t.Calibration), gof.Asymptotic) == gof.Asymptotic {
			notices = append(notices, t.at.errorf("by its limit law, spectral rejects most sparse graphs even under h0; "+
				"to measure its power, add calibration: size-adjusted").Error())
		}
	}
	return append(notices, d.data.notices...)
}

// uses reports whether any model or test depends on an axis.
func (d *Design) uses(axis string) bool {
	return axis == "n" || slices.ContainsFunc(d.decoder.names, func(m mention) bool { return m.name == axis })
}
