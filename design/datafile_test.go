package design

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network/netfile"
)

var dataFiles = map[string]string{
	"data/p.csv":       "0,0.1,0.2\n0.1,0,0.3\n0.2,0.3,0\n",
	"data/pairs.csv":   "from,to,a,b\n1,2,0,5\n1,3,1,6\n2,3,2,7\n",
	"data/labels.csv":  "id,block\n3,1\n1,3\n2,3\n",
	"data/fitted.yaml": "model: sbm\nlabels: labels.csv\nprobs: [[0.1, 0.2, 0.3], [0.2, 0.4, 0.5], [0.3, 0.5, 6/(n+7)]]\n",
}

// lowerTriangle returns the probabilities of the pairs 1–2, 1–3 and 2–3.
func lowerTriangle(t *testing.T, m model.Model) []float64 {
	t.Helper()
	p, err := m.Form().Probabilities(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	values := make([]float64, 3)
	p.Row(1, values[:1])
	p.Row(2, values[1:])
	return values
}

func TestDataFilesAreFoundFromTheDesign(t *testing.T) {
	writeFiles(t, dataFiles)
	odds := []float64{1. / 2, 2. / 3, 4. / 5}
	for truth, want := range map[string][]float64{
		`{model: her, p: ..\data\p.csv, scale: 2}`: {0.2, 0.4, 0.6},
		"../data/fitted.yaml":                      {0.6, 0.3, 0.3},
		"{model: logistic, intercept: 0, coef: [log(2), 0], covariates: ../data/pairs.csv}":                          odds,
		"{model: logistic, intercept: 0, coef: log(2), covariates: ../data/pairs.csv, columns: a}":                   odds,
		"{model: logistic, intercept: 0, coef: [0, log(2)], covariates: {file: ../data/pairs.csv, columns: [b, a]}}": odds,
	} {
		d, err := Parse([]byte(with("grid: {n: 3}\ntruth: "+truth)), filepath.Join("designs", "d.yaml"))
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range lowerTriangle(t, mustStudy(t, d).Cells[0].Truth) {
			testkit.Close(t, truth, got, want[i], 1e-12)
		}
	}
}

func TestDataFilesAreReadOnce(t *testing.T) {
	writeFiles(t, dataFiles)
	d := mustParse(t, with("grid: {n: 3, s: [1, 2]}\ntruth: {model: her, p: data/p.csv, scale: s}\nh0: {model: her, p: data/p.csv}"))
	if _, err := d.Truth("s=1"); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove("data/p.csv"); err != nil {
		t.Fatal(err)
	}
	mustStudy(t, d)
}

func TestLoadModel(t *testing.T) {
	writeFiles(t, dataFiles)
	m, err := LoadModel("data/fitted.yaml", netfile.Numbered(3), 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := lowerTriangle(t, m); !slices.Equal(got, []float64{0.6, 0.3, 0.3}) {
		t.Errorf("got %v", got)
	}
	_, err = LoadModel("data/fitted.yaml", netfile.Numbered(4), 1)
	testkit.ErrorWith(t, err, "fitted.yaml:2")
}

func TestAsRunNeedsNothingFromHome(t *testing.T) {
	writeFiles(t, dataFiles)
	d := mustParse(t, "# A comment.\n\n"+with("seed: 1\ngrid: {n: 3}\ntruth: data/fitted.yaml\nh0: &h {model: her, p: data/p.csv}\nreplicates: {mcse: 0.01}"))
	d.Seed = 1<<63 + 1
	want := fingerprint(t, d)
	text, files, err := d.AsRun()
	if err != nil {
		t.Fatal(err)
	}
	folder := map[string]string{"design.yaml": string(text)}
	for name, source := range files {
		folder[name] = dataFiles[filepath.ToSlash(source)]
	}
	writeFiles(t, folder)
	again := mustLoad(t, "design.yaml")
	if got := fingerprint(t, again); got != want {
		t.Errorf("as run, the study is\n%swant\n%s", got, want)
	}
	if second, _, err := again.AsRun(); err != nil || string(second) != string(text) || !strings.HasPrefix(string(text), "# A comment.\n") {
		t.Errorf("run once:\n%s\nrun twice (%v):\n%s", text, err, second)
	}
}

func TestBaseFile(t *testing.T) {
	writeFiles(t, map[string]string{
		"fits/pairs.csv":   "from,to,x\n1,2,0\n1,3,1\n2,3,2\n",
		"fits/fitted.yaml": "model: logistic\nintercept: -1\ncoef: 0.5\ncovariates: pairs.csv\n",
		"fits/wrong.yaml":  "model: er\n\np: 2\n",
		"based.yaml":       "name: same\ngrid: {n: 3, b: [1, 2]}\ntruth: {base: fits/fitted.yaml, coef: b, density: 0.2}\ntests: degree\n",
		"whole.yaml":       "name: same\ngrid: {n: 3, b: [1, 2]}\ntruth: {model: logistic, covariates: fits/pairs.csv, coef: b, density: 0.2}\ntests: degree\n",
	})
	based := mustLoad(t, "based.yaml")
	if got, want := fingerprint(t, based), fingerprint(t, mustLoad(t, "whole.yaml")); got != want {
		t.Errorf("with a base the study is %s, want %s", got, want)
	}
	if text, _, err := based.AsRun(); err != nil || strings.Contains(string(text), "base:") || !strings.Contains(string(text), "model: logistic") {
		t.Errorf("as run, it is %s (%v)", text, err)
	}
	for truth, want := range map[string]string{
		"{base: fits/wrong.yaml}":       "wrong.yaml:3: ",
		"{base: fits/wrong.yaml, p: 3}": "d.yaml:2: ",
		"{base: absent.yaml}":           "d.yaml:2: truth: open ",
		"{base: whole.yaml}":            "whole.yaml:1: truth: expected one whole model",
		"{base: [a]}":                   "base is a .yaml file",
	} {
		d, err := Parse([]byte("grid: {n: 3}\ntruth: "+truth+"\ntests: degree"), "d.yaml")
		if err == nil {
			_, err = d.Study()
		}
		testkit.ErrorWith(t, err, want)
	}
}
