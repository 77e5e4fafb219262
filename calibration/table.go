package calibration

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// table has the built-in calibrations, given a number of draws, or 0 for their default.
var table = []func(draws int) Calibration{
	func(int) Calibration { return Asymptotic{} },
	func(draws int) Calibration { return MonteCarlo{draws} },
	func(draws int) Calibration { return Pooled{draws} },
	func(draws int) Calibration { return SizeAdjusted{draws} },
	func(draws int) Calibration { return Lei{draws} },
}

// Names returns the names of the built-in calibrations.
func Names() []string {
	var names []string
	for _, build := range table {
		names = append(names, build(0).Describe().Name)
	}
	return names
}

// New returns a built-in calibration, which is [Asymptotic] by default.
func New(name string, draws int) (Calibration, error) {
	name = cmp.Or(name, Asymptotic{}.Describe().Name)
	for _, build := range table {
		c := build(draws)
		d := c.Describe()
		switch {
		case d.Name != name:
			continue
		case d.Draws != 0:
			return c, checkDraws(d.Draws)
		case draws != 0:
			return nil, errors.New("draws has no effect on an asymptotic test; leave it out, or add calibration: monte-carlo")
		default:
			return c, nil
		}
	}
	return nil, fmt.Errorf("calibration %q is not one of %s", name, strings.Join(Names(), ", "))
}

// Named describes the built-in calibration that a table or a saved plan names. It is empty if there is none.
func Named(name string) Description {
	for _, build := range table {
		d := build(0).Describe()
		if d.Name == name {
			return d
		}
	}
	return Description{}
}
