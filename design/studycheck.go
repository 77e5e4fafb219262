package design

import (
	"slices"
	"strings"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/internal/prose"
)

// These checks belong to [Design.Study] and not to [Parse], which must still
// read the design of any results folder.

func (d *Design) checkAxisCase() error {
	for i, axis := range d.Axes {
		for _, earlier := range d.Axes[:i] {
			if strings.EqualFold(earlier.Name, axis.Name) {
				return d.decoder.places[axisName(axis.Name)].errorf(
					"this axis and %s differ only in letter case, so DuckDB and spreadsheets would confuse their columns; rename one", earlier.Name)
			}
		}
	}
	return nil
}

// checkSizeAdjusted refuses to calibrate a changing truth against itself, which
// gives alpha in every cell. A truth that only grows with n is a study of the
// level, unless the test's fit cannot express it.
func (d *Design) checkSizeAdjusted() error {
	var varying []string
	for _, axis := range d.Axes {
		if len(axis.Values) > 1 && slices.Contains(d.truth.axes, axis.Name) {
			varying = append(varying, axis.Name)
		}
	}
	for i := range d.tests {
		t := &d.tests[i]
		if d.h0 != nil || varying == nil || !calibration.Named(string(t.Calibration)).FromH0 {
			continue
		}
		if slices.Equal(varying, []string{"n"}) && !d.missesTruth(t) {
			continue
		}
		return t.at.errorf("size-adjusted takes its critical values from h0, and without an h0 that is the truth, which varies with %s: "+
			"every power would be alpha; add the h0 to compare with", prose.List(varying, "and"))
	}
	return nil
}

// missesTruth reports whether a test's own null leaves out the truth of the first cell.
// Any fault in that cell is reported when the grid is expanded.
func (d *Design) missesTruth(t *testEntry) bool {
	point := make([]float64, len(d.Axes))
	for i, axis := range d.Axes {
		point[i] = axis.Values[0]
	}
	s := d.newScope(point)
	plain := *t
	plain.Calibration, plain.Draws = "", nil
	truth, truthErr := d.truth.build(s)
	s.models.Truth, s.models.H0 = truth, truth
	test, testErr := plain.build(s)
	if truthErr != nil || testErr != nil {
		return false
	}
	composite, covered := gof.Covers(test, truth, truth)
	return composite && !covered
}
