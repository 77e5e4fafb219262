package gof

import (
	"cmp"

	"simstudy/model"
)

// Covers reports whether a test has a null wider than h0, as it has with a fit,
// and if so whether that null is known to include the model m. A test of the
// caller's own is taken to test h0 itself.
func Covers(test Test, h0, m model.Model) (composite, covered bool) {
	var f Fit
	shape := model.ShapeOf(m)
	switch t := test.(type) {
	case *builtin:
		if f = t.fit; t.about.degreeCorrected {
			return true, shape.PlainBlocks == 1 || shape.Blocks == 1 && shape.Kept == 1
		}
	case *rangeVerdict:
		return Covers(t.calibrated, h0, m)
	case *calibrated:
		if t.calibration != SizeAdjusted {
			f = t.fit
		}
	}
	switch f.Method {
	case "", "none":
		return false, false
	case "er":
		return true, shape.PlainBlocks == 1
	case "logistic":
		return true, shape.PlainBlocks == 1 || model.Nested(m, h0)
	case "mle":
		return true, shape.PlainBlocks > 0
	default:
		return true, shape.PlainBlocks > 0 && shape.PlainBlocks <= cmp.Or(f.MaxBlocks, model.BlockCount(h0))
	}
}
