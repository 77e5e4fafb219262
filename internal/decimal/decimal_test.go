package decimal

import (
	"math"
	"testing"
)

func TestRounding(t *testing.T) {
	third := 0.2
	got := Round(3*third, 12)
	if got != 0.6 {
		t.Errorf("3 × 0.2 rounds to %v", got)
	}
	got = Significant(123456, 2)
	if got != 120000 {
		t.Errorf("123456 to two digits is %v", got)
	}
	if math.Signbit(Round(-0.001, 2)) || Fixed(-0.001, 2) != "0.00" || Fixed(-0.006, 2) != "-0.01" {
		t.Errorf("near zero: %v, %s, %s", Round(-0.001, 2), Fixed(-0.001, 2), Fixed(-0.006, 2))
	}
}
