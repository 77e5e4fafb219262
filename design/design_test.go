package design

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"simstudy/configs"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/power"
)

const smallest = "grid: {n: 10}\ntruth: {model: er, p: 0.1}\ntests: degree\n"

// with returns the smallest design with some of its top-level keys replaced, or
// others added. The given lines come first, so that they keep their numbers.
func with(lines string) string {
	text := lines + "\n"
	for line := range strings.Lines(smallest) {
		if key, _, _ := strings.Cut(line, ":"); !strings.Contains("\n"+lines, "\n"+key+":") {
			text += line
		}
	}
	return text
}

func mustParse(t testing.TB, text string) *Design {
	t.Helper()
	d, err := Parse([]byte(text), "d.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func mustStudy(t testing.TB, d *Design) *power.Study {
	t.Helper()
	study, err := d.Study()
	if err != nil {
		t.Fatal(err)
	}
	return study
}

// fingerprint spells out all that determines a study's tables.
func fingerprint(t testing.TB, d *Design) string {
	t.Helper()
	study := mustStudy(t, d)
	var b strings.Builder
	fmt.Fprintln(&b, study.Name, study.Seed, study.Replicates, study.Precision, study.Alphas, study.Axes)
	for _, cell := range study.Cells {
		fmt.Fprintln(&b, cell.Values, cell.Truth.Key(), cell.H0.Key())
		for _, test := range cell.Tests {
			fmt.Fprintln(&b, test.Rows(), test.Key())
		}
	}
	return b.String()
}

// writeFiles writes files into a new folder, which becomes the working one.
func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func mustLoad(t testing.TB, source string) *Design {
	t.Helper()
	designs, err := Load(source)
	if err != nil {
		t.Fatal(err)
	}
	return designs[0]
}

func TestDefaults(t *testing.T) {
	want := "d 1 1000 0 [0.05] [n]\n[10] er n=10 p=0.1 er n=10 p=0.1\n"
	if got := fingerprint(t, mustParse(t, smallest)); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSettings(t *testing.T) {
	study := mustStudy(t, mustParse(t, with("name: it's mine\nseed: 9007199254740993\nalpha: [0.01, 1/10]\nreplicates: {mcse: 0.005, max: 2e4}")))
	if study.Name != "it's mine" || study.Seed != 9007199254740993 || !slices.Equal(study.Alphas, []float64{0.01, 0.1}) ||
		study.Precision != 0.005 || study.Replicates != 20000 {
		t.Errorf("got %+v", study)
	}
}

func TestSpellingsGiveTheSameStudy(t *testing.T) {
	for _, same := range [][]string{
		{"truth: {model: er, p: 1e-3}", "truth: {model: er, p: 0.001}", "truth: {model: er, p: 10^-3}", "truth:\n  p: '.001'\n  model: er"},
		{"grid: {n: 1_000}", "grid: {n: [1e3]}", "grid: {n: 1000}", "grid: {n: 10^3}", "grid: {n: 1000.0}", "grid: {n: {from: 1000, to: 1000}}"},
		{"seed: 1000", "seed: 1e3", "seed: 1_000"},
		{"tests: degree", "tests: [degree]", "tests: {test: degree}", "tests:\n- {test: degree, fit: none}"},
		{
			"truth: {model: er, p: 0.1}\nh0: {model: er, p: 0.1, scale: 2}",
			"truth: &truth {model: er, p: 0.1}\nh0: {<<: *truth, scale: 2}",
			"truth: &truth {model: er, p: &p 0.1, scale: 1}\nh0: {scale: 2, <<: [*truth], p: *p}",
		},
		{"truth: {model: sbm, probs: [[0.5, 0.1], [0.1, 0.5]]}", "truth: {model: sbm, proportions: [1/2, 0.5], labels: random, probs: [[0.5, 0.1], [0.1, 0.5]]}"},
	} {
		want := fingerprint(t, mustParse(t, with(same[0])))
		for _, text := range same[1:] {
			if got := fingerprint(t, mustParse(t, with(text))); got != want {
				t.Errorf("%q gives\n%sbut %q gives\n%s", text, got, same[0], want)
			}
		}
	}
}

func TestEveryModelKeyArrives(t *testing.T) {
	half, seed := new(0.5), uint64(7)
	probs := [][]float64{{0.4, 0.1}, {0.1, 0.2}}
	for text, want := range map[string]parameters{
		"model: er, p: 4/n, scale: 0.5, keep: x":                                              model.ER{P: 0.4, Adjust: model.Adjust{Scale: half, Keep: half, Seed: seed}},
		"model: er, density: x":                                                               model.ER{P: 1, Adjust: model.Adjust{Density: half}},
		"model: logistic, coef: [1, 2*x], density: x":                                         model.Logistic{Coef: []float64{1, 1}, Adjust: model.Adjust{Density: half, Seed: seed}},
		"model: logistic, coef: -1, intercept: x":                                             model.Logistic{Coef: []float64{-1}, Intercept: half, Adjust: model.Adjust{Seed: seed}},
		"model: sbm, proportions: [0.3, 0.7], probs: [[0.4, 0.1], [0.1, 0.2]], labels: fixed": model.SBM{Proportions: []float64{0.3, 0.7}, Probs: probs, FixedLabels: true},
		"model: sbm, probs: [[0.4, 0.1], [0.1, 0.2]], degree: u^x":                            model.SBM{Proportions: []float64{0.5, 0.5}, Probs: probs, Degree: testkit.Func("u^0.5")},
		"model: edd, degree: x*u":                                                             model.EDD{Degree: testkit.Func("0.5*u")},
		"model: graphon, phi: 'x*exp(-max(u,v))'":                                             model.General{Phi: testkit.Func("0.5*exp(-max(u,v))")},
	} {
		got := mustStudy(t, mustParse(t, with("seed: 7\ngrid: {n: 10, x: 0.5}\ntruth: {"+text+"}"))).Cells[0].Truth
		if m, err := want.New(10); err != nil || got.Key() != m.Key() {
			t.Errorf("%s gives %s, want %+v (%v)", text, got.Key(), want, err)
		}
	}
}

func TestBuiltIns(t *testing.T) {
	var grouped []string
	for _, group := range configs.Groups() {
		grouped = append(grouped, group.Designs...)
	}
	slices.Sort(grouped)
	if !slices.Equal(grouped, configs.Names()) {
		t.Errorf("the groups hold %v, but the designs are %v", grouped, configs.Names())
	}
	cells := map[string]int{"her-power": 176, "eg-power": 176, "her-sparse-a": 18, "eg-sparse-a": 18, "her-sparse-b": 18}
	for _, name := range configs.Names() {
		d := mustLoad(t, name)
		study := mustStudy(t, d)
		if want, ok := cells[name]; ok && len(study.Cells) != want {
			t.Errorf("%s has %d cells, want %d", name, len(study.Cells), want)
		}
		if d.Name != name || d.Description == "" || len(d.Notices()) > 0 {
			t.Errorf("%s has the name %q, description %q and notices %q", name, d.Name, d.Description, d.Notices())
		}
	}
}

func TestFilesAsOtherSystemsSaveThem(t *testing.T) {
	text, _ := configs.Text("eg-power")
	clean := string(text)
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	want := fingerprint(t, mustParse(t, clean))
	for name, saved := range map[string]string{
		"Notepad":         "\ufeff" + windows,
		"PowerShell":      utf16,
		"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
		"Latin-1 comment": "# R\xf6llin\n" + clean,
		"marked document": "---\n" + clean + "...\n",
		"trailing marker": clean + "---\n",
		"trailing spaces": strings.ReplaceAll(clean, "\n", "  \n"),
	} {
		if got := fingerprint(t, mustParse(t, saved)); got != want {
			t.Errorf("%s: another study", name)
		}
	}
}

func TestLoadPrefersAFile(t *testing.T) {
	writeFiles(t, map[string]string{"paper": smallest, "mine.yaml": smallest, "her-power/summary.parquet": ""})
	if designs, err := Load("paper"); err != nil || len(designs) != 1 {
		t.Errorf("Load gave %d designs and %v, want the file", len(designs), err)
	}
	mustLoad(t, "her-power") // a folder hides nothing
	for source, want := range map[string]string{"mine": `did you mean "mine.yaml"?`, "eg-powr": `did you mean "eg-power"?`, ".": "is a folder", "x.yaml": "x.yaml"} {
		_, err := Load(source)
		testkit.ErrorWith(t, err, want)
	}
}

func TestUnusedAxisIsNoticed(t *testing.T) {
	notices := mustParse(t, with("grid: {n: 10, beta: [1, 2]}")).Notices()
	if len(notices) != 1 || !strings.Contains(notices[0], "axis beta") {
		t.Errorf("notices = %q", notices)
	}
}

func BenchmarkTenThousandCells(b *testing.B) {
	for _, name := range []string{"her-power", "eg-power"} {
		text, _ := configs.Text(name)
		large := strings.Replace(string(text), "n: [32, 100, 316, 1000]", "n: {from: 100, to: 327}", 1)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustStudy(b, mustParse(b, large))
			}
		})
	}
}
