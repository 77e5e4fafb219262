package design

import "slices"

// Notices returns what is allowed but may be a mistake: in the design, and in
// the data files that have been read.
func (d *Design) Notices() []string {
	var notices []string
	for _, axis := range d.Axes {
		if !d.uses(axis.Name) && len(axis.Values) > 1 {
			notices = append(notices, d.Source+": no model or test uses the axis "+axis.Name+", so all its values give the same results")
		}
	}
	return append(notices, d.data.notices...)
}

// uses reports whether any model or test depends on an axis.
func (d *Design) uses(axis string) bool {
	return axis == "n" || slices.ContainsFunc(d.decoder.names, func(m mention) bool { return m.name == axis })
}
