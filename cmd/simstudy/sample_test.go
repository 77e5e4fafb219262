package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network/netfile"
	"simstudy/power"
	"simstudy/store"
)

// outputOf runs a command line, which has no quoted arguments, in this process.
func outputOf(t *testing.T, format string, args ...any) *bytes.Buffer {
	t.Helper()
	var stdout, stderr bytes.Buffer
	line := fmt.Sprintf(format, args...)
	if err := run(context.Background(), strings.Fields(line), nil, &stdout, &stderr); err != nil {
		t.Fatalf("simstudy %s: %v\n%s", line, err, &stderr)
	}
	return &stdout
}

func saveDesign(t *testing.T, text string) {
	t.Helper()
	if err := os.WriteFile("d.yaml", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// The study needs only degrees, and sample needs edges, on dense and sparse routes alike.
func TestSampleIsTheStudysReplicate(t *testing.T) {
	for _, truth := range []string{
		"{model: er, p: rho}",
		"{model: logistic, coef: [1, 1], density: rho, keep: 0.5}",
		"{model: sbm, probs: [[2, 1], [1, 3]], degree: 1 + u, density: rho}",
		"{model: graphon, phi: 1 + abs(u - v), density: rho}",
	} {
		t.Chdir(t.TempDir())
		saveDesign(t, "grid: {n: 150, rho: [0.002, 0.2]}\nh0: {model: er, p: rho}\ntests: degree\ntruth: "+truth)
		outputOf(t, "run d.yaml --seed 5 --replicates 20 --no-report")
		checked := 0
		err := store.ReadReplicates("results/d", func(r *power.Replicates) error {
			for _, i := range []int{0, 18} {
				edges := outputOf(t, "sample d.yaml --seed 5 --cell rho=%g --replicate %d", r.Values[1], r.Replicate[i])
				network, err := netfile.Read(edges, "sample", netfile.Options{})
				if err != nil {
					return err
				}
				w := 0.0
				for _, degree := range network.Graph.Degrees() {
					gap := float64(degree) - 149*r.Values[1]
					w += gap * gap / 150
				}
				testkit.Close(t, truth+": W", w, r.Statistic[i], 1e-12)
				testkit.Close(t, truth+": edges", float64(network.Graph.EdgeCount()), float64(r.Edges[i]), 0)
				checked++
			}
			return nil
		})
		if err != nil || checked != 4 {
			t.Errorf("%s: %d graphs checked, %v", truth, checked, err)
		}
	}
}
