package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simstudy/internal/testenv"
)

// These tests run the command on the networks of Ouadah, Robin and Latouche
// (2020) and Röllin (2022). Figures with four decimals come from an independent
// computation on the same files; those with two are the published ones.

type testedRow struct {
	Test      string
	Statistic float64
	NullMean  float64 `json:"null_mean"`
	NullSD    float64 `json:"null_sd"`
	Z         float64
}

func (r testedRow) figures(decimals int) string {
	return fmt.Sprintf("%.[1]*[2]f %.[1]*[3]f %.[1]*[4]f %.[1]*[5]f", decimals, r.Statistic, r.NullMean, r.NullSD, r.Z)
}

func referenceFile(t *testing.T, network, name string) string {
	t.Helper()
	return testenv.Shared(t, "networks/"+network+"/"+name)
}

// onReference runs a command on a reference network, and returns what it prints.
func onReference(t *testing.T, command, network string, flags ...string) []byte {
	t.Helper()
	var stdout bytes.Buffer
	args := append([]string{command, referenceFile(t, network, "edges.csv"), "--nodes", referenceFile(t, network, "nodes.csv")}, flags...)
	if err := run(t.Context(), args, nil, &stdout, io.Discard); err != nil {
		t.Fatal(err)
	}
	return stdout.Bytes()
}

func testReference(t *testing.T, network string, flags ...string) []testedRow {
	t.Helper()
	var result struct{ Results []testedRow }
	if err := json.Unmarshal(onReference(t, "test", network, append(flags, "--draws", "0", "--format", "json")...), &result); err != nil {
		t.Fatal(err)
	}
	return result.Results
}

func TestKarateRowOfTable1(t *testing.T) {
	for _, flags := range [][]string{{"--pairs", referenceFile(t, "karate", "pairs.csv")}, {"--covariates", "levels(group)"}} {
		if got, want := testReference(t, "karate", flags...)[0].figures(2), "3.84 3.22 0.88 0.71"; got != want {
			t.Errorf("%s gives %s, want %s", flags[0], got, want)
		}
	}
}

func TestLogisticRows(t *testing.T) {
	const school = "levels(sex),levels(race),"
	for _, c := range []struct{ network, flag, value, want, fit string }{
		{"karate", "--covariates", "levels(group)", "3.8427 3.2166 0.8768 0.7141", "Rank 8 with the intercept, deviance 364.50"},
		{"trees", "--pairs", referenceFile(t, "trees", "pairs.csv"), "139.8857 10.6562 2.1042 61.4142", "Rank 4 with the intercept, deviance 1565.62"},
		{"fungi", "--h0", "er", "593.7160 26.8308 3.0647 184.9744", "p: 0.2268"},
		{"blogs", "--covariates", "same(party),levels(analyst)", "84.8001 11.0482 1.2001 61.4535", "Rank 4 with the intercept, deviance 7384.64"},
		{"ckm", "--covariates", "levels(city)", "3.5658 3.0943 0.3290 1.4332", "Rank 8 with the intercept, deviance 2812.84"},
		{"faux-dixon", "--covariates", school + "levels(absdiff(grade))", "22.6157 6.9324 0.6578 23.8418", "Rank 15 with the intercept, deviance 6866.41"},
		{
			"adhealth67", "--covariates", school + "absdiff(grade)=1,absdiff(grade)=2,absdiff(grade)=3,absdiff(grade)=4,absdiff(grade)=5",
			"8.7705 3.4312 0.2399 22.2572", "Rank 22 with the intercept, deviance 9835.49",
		},
	} {
		if got := testReference(t, c.network, c.flag, c.value, "--tests", "degree")[0].figures(4); got != c.want {
			t.Errorf("%s gives %s, want %s", c.network, got, c.want)
		}
		// The written model must give the same figures, though coefficients may be nearly infinite.
		path := filepath.Join(t.TempDir(), "fit.yaml")
		onReference(t, "fit", c.network, c.flag, c.value, "-o", path)
		if text, err := os.ReadFile(path); err != nil || !strings.Contains(string(text), c.fit) {
			t.Errorf("%s: want %q in\n%s", c.network, c.fit, text)
		}
		if got := testReference(t, c.network, "--h0", path, "--tests", "degree")[0].figures(4); got != c.want {
			t.Errorf("%s gives %s under its written fit, want %s", c.network, got, c.want)
		}
	}
}

func TestDegreeVarianceTable(t *testing.T) {
	for network, want := range map[string]string{
		"karate":     "14.5952 3.7179 0.9464 11.4927",
		"trees":      "163.1173 11.9344 2.3402 64.6019",
		"fungi":      "593.7160 26.4824 3.0249 187.5234",
		"blogs":      "104.3088 13.3794 1.3838 65.7101",
		"ckm":        "3.6735 3.2261 0.3494 1.2808",
		"faux-dixon": "29.2292 7.5737 0.7168 30.2113",
		"adhealth67": "9.0953 3.4582 0.2402 23.4672",
		"rfid":       "225.5140 17.4291 2.8294 73.5432",
	} {
		if got := testReference(t, network, "--tests", "degree-variance")[0].figures(4); got != want {
			t.Errorf("%s gives %s, want %s", network, got, want)
		}
	}
}

func TestTable2UnderTheReferenceFits(t *testing.T) {
	for network, want := range map[string]string{
		"karate":     "14.5998 15.5700 6.1595 -0.1575",
		"trees":      "163.1433 163.0212 17.4263 0.0070",
		"fungi":      "597.6035 584.4228 116.6273 0.1130",
		"blogs":      "104.7141 92.0832 25.8671 0.4883",
		"ckm":        "3.8986 4.0351 0.7621 -0.1791",
		"adhealth67": "10.7034 7.5425 1.4217 2.2233",
	} {
		text, err := os.ReadFile(referenceFile(t, network, "table2_sbm.csv"))
		if err != nil {
			t.Fatal(err)
		}
		records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var proportions, probs []string
		for _, record := range records[1:] {
			proportions, probs = append(proportions, record[1]), append(probs, "["+strings.Join(record[2:], ", ")+"]")
		}
		path := filepath.Join(t.TempDir(), "model.yaml")
		yaml := fmt.Sprintf("{model: sbm, proportions: [%s], probs: [%s]}", strings.Join(proportions, ", "), strings.Join(probs, ", "))
		if err := os.WriteFile(path, []byte(yaml), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := testReference(t, network, "--h0", path)[0].figures(4); got != want {
			t.Errorf("%s gives %s, want %s", network, got, want)
		}
	}
}

func TestHospitalMotifsWithOneBlock(t *testing.T) {
	want := []float64{0, 71.48, 11.32, 136.27, 44.32, 44.23}
	for _, null := range [][]string{{"--h0", "er"}, {"--blocks", "1"}} {
		rows := testReference(t, "rfid", append(null, "--tests", "motif", "--motifs", "edge,two-star,triangle,four-cycle,three-path,three-star")...)
		for k, z := range want {
			if math.Abs(rows[k].Z-z) > 0.005 {
				t.Errorf("%v: %s is %.4f, want %.2f", null, rows[k].Test, rows[k].Z, z)
			}
		}
	}
}
