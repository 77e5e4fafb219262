package verdict

import (
	"math"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/internal/testnet"
	"simstudy/null"
)

// With one indicator, the fit is that of a 2 × 2 table, whose errors are Woolf's.
func TestCoefficientsOfOneIndicator(t *testing.T) {
	const within, between, pairsWithin, pairsBetween = 67.0, 11.0, 272.0, 289.0 // in the karate club
	c := mustTest(t, testnet.Karate(t), Options{Null: null.Logistic{Terms: []string{"same(club)"}}}).Coefficients
	testkit.Close(t, "intercept", c[0].Estimate, math.Log(between/(pairsBetween-between)), 1e-9)
	testkit.Close(t, "log odds ratio", c[1].Estimate, math.Log(within/(pairsWithin-within))-c[0].Estimate, 1e-9)
	variance := 1/between + 1/(pairsBetween-between)
	testkit.Close(t, "the intercept's error", c[0].SE, math.Sqrt(variance), 1e-9)
	testkit.Close(t, "the ratio's error", c[1].SE, math.Sqrt(variance+1/within+1/(pairsWithin-within)), 1e-9)
}

func TestCoefficientsWithoutAnEstimate(t *testing.T) {
	// No edge joins the two sides.
	net := testnet.Read(t, "a,b;b,c;c,d;e,f;e,h;f,g", "id,side,age,twice;a,x,1,2;b,x,5,10;c,x,2,4;d,x,3,6;e,y,1,2;f,y,4,8;g,y,2,4;h,y,2,4", "")
	r := mustTest(t, net, Options{Null: null.Logistic{Terms: []string{"same(side)", "sum(age)", "sum(twice)"}}})
	var remarks []string
	for _, c := range r.Coefficients {
		remarks = append(remarks, c.Remark())
	}
	if want := []string{"no finite estimate", "no finite estimate", "", "explained by earlier columns"}; !slices.Equal(remarks, want) {
		t.Errorf("the remarks are %q, want %q", remarks, want)
	}
	if len(r.Notices) != 1 || !strings.Contains(r.Notices[0], "of intercept and same(side);") {
		t.Errorf("the notices are %q", r.Notices)
	}
}
