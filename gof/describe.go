package gof

import (
	"simstudy/calibration"
	"simstudy/model"
	"simstudy/null"
)

// Described is a test that can say more of itself, as those of this package can.
// Any other is taken to test h0 itself, by a limit law.
type Described interface {
	// Calibration says where the p-values come from. Its Name is "" if there are none.
	Calibration() calibration.Description
	// Covers is as the function [Covers].
	Covers(h0, m model.Model) (composite, covered bool)
}

// CalibrationOf says where a test's p-values come from. Its Name is "" if there are none.
func CalibrationOf(test Test) calibration.Description {
	if described, ok := test.(Described); ok {
		return described.Calibration()
	}
	return calibration.Asymptotic{}.Describe()
}

// Covers reports whether a test has a null wider than h0, as it has with a fit,
// and if so whether that null is known to include the model m.
func Covers(test Test, h0, m model.Model) (composite, covered bool) {
	if described, ok := test.(Described); ok {
		return described.Covers(h0, m)
	}
	return false, false
}

func nullCovers(n null.Null, h0, m model.Model) (composite, covered bool) {
	family, composite := n.(null.Coverer)
	return composite, composite && family.Covers(h0, m)
}
