package design

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"simstudy/internal/testkit"
)

// check returns the first fault in a design.
func check(text string) error {
	d, err := Parse([]byte(text), "d.yaml")
	if err == nil {
		_, err = d.Study()
	}
	return err
}

func TestFaultsHaveALineAndAFix(t *testing.T) {
	for _, c := range []struct {
		lines string
		line  int
		want  string
	}{
		// YAML
		{"grid:\n\tn: 10", 2, "spaces, not tabs"},
		{"grid:\n  n: [10, 20\ntests: degree", 2, "close the bracket"},
		{"description: Power: a study", 1, "quotes"},
		{"seed: 1\nreplicates:100\nalpha: 0.1", 2, "space after the colon"},
		{"truth: {model: er, p:0.1}", 1, "space after the colon"},
		{"seed: 1\nseed: 2", 2, "already on line 1"},
		{smallest + "---\nseed: 2", 4, "second document"},
		{"seed:", 1, "seed: the value is missing"},
		{"truth:\n  model: er\n  p:", 3, "p: the value is missing"},
		{"h0: null", 1, "remove the key"},
		{"replicate: 10", 1, `did you mean "replicates"?`},
		{"null: {model: er, p: 0.1}", 1, `did you mean "h0"?`},
		{"truth: {model: graphon, phi: exp(-max(u,v))}", 1, "put quotes round"},
		{"truth: {model: er, p: 0,1}", 1, "decimals with a point"},
		{"truth:\n  model: er\n  p: 0,1", 3, "decimals with a point"},
		{"description: R\xf6llin", 1, "UTF-8"},
		{`truth: {model: her, p: "C:\data\p.csv"}`, 1, "write paths with /"},
		{"seed:\u00a01\nalpha: 0.1", 1, "no-break spaces"},
		{"truth:\n\u00a0\u00a0model: er\n\u00a0\u00a0p: 0.1", 2, "no-break spaces"},
		{"truth:\n  model: er\n  p: 0.1\n  scale: ! (n > 5)", 4, "put quotes round"},
		{"grid:\n  n: 10\n  N: 5", 3, "only in letter case"},
		{"grid: {n: 9, p: [0.1, 0.2]}\ntruth: {model: er, p: p}\ntests: {test: degree, calibration: size-adjusted}", 3, "varies with p"},
		{"grid: {n: [9, 19]}\ntruth: {model: edd, degree: u}\ntests: {test: degree, fit: er, calibration: size-adjusted}", 3, "add the h0"},
		{"tests: {test: verdict, fit: vem, blocks: 1..3, calibration: pooled}", 1, "use monte-carlo"},
		{"tests: {test: degree, calibration: lei-bootstrap}", 1, "spectral alone"},
		{"truth: {model: logistic, coef: 1, density: 0.1, traits: redrawn}\nh0: {model: logistic, coef: 1, density: 0.1, traits: fixed}", 2, "share their traits"},
		{"truth: {model: logistic, coef: 1, density: 0.1, scale: 2, traits: redrawn}", 1, "above 1"},
		{"```yaml", 1, "Markdown"},
		{"truth: {model: er, p: 10^−2}", 1, "type - for minus"},
		// Settings
		{"name: ../up", 1, "cannot name a folder"},
		{"seed: -1", 1, "not a seed"},
		{"seed: 18446744073709551616", 1, "not a seed"},
		{"seed: 010", 1, "leading zero"},
		{"replicates: 2.7", 1, "not a whole number"},
		{"replicates: 1,000", 1, "thousands without a separator"},
		{"replicates: 0", 1, "not between 1 and"},
		{"replicates: {max: 100}", 1, `missing key "mcse"`},
		{"replicates: {mcse: 5}", 1, "mcse: 5 is not between"},
		{"alpha: 5", 1, "0.05"},
		{"alpha: [0.05, 5e-2]", 1, "twice"},
		// Grid
		{"grid:\n  n: 31.6", 2, "31.6 is not a whole number"},
		{"grid:\n  n: 010", 2, "leading zero"},
		{"grid:\n  n: [1,000]", 2, "thousands without a comma"},
		{"grid:\n  n: [10,000]", 2, "thousands without a comma"},
		{"grid:\n  n: []", 2, "empty"},
		{"grid:\n  n: [100, 1e2]", 2, "100 comes twice"},
		{"grid:\n  rho: 0.1", 2, "add the axis n"},
		{"grid:\n  n: 10\n  rho: 1/n", 3, "numbers alone"},
		{"grid:\n  n: 10\n  power: 1", 3, "column of the tables"},
		{"grid:\n  n: 10\n  u: 1", 3, "meaning in expressions"},
		{"grid:\n  n: 10\n  my-axis: 1", 3, "letters, digits and _"},
		{"grid:\n  n: 10\n  b: {from: 0, to: 1, step: 0}", 3, "never gets"},
		{"grid:\n  n: 10\n  b: {from: 1, to: 0, step: 0.1}", 3, "never gets"},
		{"grid:\n  n: 10\n  b: {from: 0, to: 0.5}", 3, "needs a step"},
		{"grid:\n  n: 10\n  b: {from: 0, to: 1, step: 1e-12}", 3, "the limit"},
		{"grid:\n  n: {from: 2, to: 1000}\n  b: {from: 1, to: 1000}", 3, "the limit"},
		// Models
		{"truth: er", 1, "such as {model: er"},
		{"truth: {p: 0.1}", 1, `missing key "model"`},
		{"truth: {model: smb}", 1, `did you mean "sbm"?`},
		{"truth: {model: er}", 1, "p: it is missing"},
		{"truth: {model: er, p: 0.1, coef: 1}", 1, `unknown key "coef"`},
		{"truth:\n  model: er\n  p: 1.5", 3, "p: 1.5 is not between 0 and 1"},
		{"truth:\n  model: er\n  p: -0.1", 3, "p: -0.1 is not between 0 and 1"},
		{"truth:\n  model: er\n  p: .nan", 3, "p: .nan is not a finite number"},
		{"truth:\n  model: er\n  p: [0.1, 0.2]", 3, "add an axis"},
		{"truth:\n  model: er\n  p: 1/(n - 10)", 3, "in the cell n=10"},
		{"grid: {n: 10, rho: 0.1}\ntruth: {model: er, p: roh}", 2, `"rho"`},
		{"truth: {model: edd, degree: u*v}", 1, "v has no meaning here"},
		{"truth: {model: her, p: 0.1}", 1, "name of a file"},
		{"truth: {model: her, p: absent.csv}", 1, "absent.csv"},
		{"truth: {model: sbm, probs: 0.1, labels: fix}", 1, "random, fixed or a file"},
		{"truth: {model: logistic, coef: 1, density: 0.1, columns: a}", 1, "name a pairs file"},
		{
			"grid: {n: 100, beta: [1, 2]}\ntruth:\n  model: sbm\n  probs: [[0.16, 0.2], [0.2, 0.25]]\n  degree: beta * u^(beta - 1)\n  density: 0.3",
			6, "in the cell n=100,beta=2: truth: density: 0.3 takes a probability to 1.33, above 1; the largest density that fits is 0.2256",
		},
		// Tests
		{"tests: [degre]", 1, `did you mean "degree"?`},
		{"tests: degree, degree-variance", 1, "in brackets"},
		{"tests: {test: degree, tail: two-sided}", 1, `did you mean "both"?`},
		{"tests: {test: degree, blocks: 3..2}", 1, "blocks: 2 is not between 3"},
		{"tests:\n  - degree\n  - {test: degree, tail: lower}", 3, "give this one another"},
		{"truth: {model: logistic, coef: 1, density: 0.1, scale: 0.5}\ntests:\n  - {test: degree, fit: logistic}", 3, "logistic"},
		// Figures
		{"figures: {kind: qq, colour: m}", 1, `"m" is not known`},
		{"figures: {kind: qq, color: n, panels: n}", 1, "use it once"},
		{"figures: {kind: line, y: powr}", 1, `did you mean "power"?`},
		{"figures: {kind: qq, where: {n: 11}}", 1, "n is never 11"},
		{"figures: {kind: qq, tests: motif}", 1, "use degree"},
		{"figures: {kind: qq, name: ../x}", 1, "cannot name a file"},
	} {
		err := check(with(c.lines))
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Path != "d.yaml" || fault.Line != c.line || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q:\n got %v\nwant line %d and %q", c.lines, err, c.line, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	laughs := "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := range 9 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	for text, want := range map[string]string{
		laughs:                                "fewer aliases",
		"grid: &loop [*loop]":                 "refer to itself",
		"grid: " + strings.Repeat("[", 10000): "nesting",
		strings.Repeat("#", maxFileBytes+1):   "2 MiB",
		"# nothing\n":                         "empty",
	} {
		testkit.ErrorWith(t, check(text), want)
	}
}
