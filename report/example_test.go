package report_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/power"
	"simstudy/report"
	"simstudy/store"
)

func check[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A study made without a design file gets the figures that suit its grid.
func ExampleWrite() {
	study := power.Study{Name: "denser", Seed: 1, Replicates: 200, Axes: []string{"p"}}
	for _, p := range []float64{0.1, 0.12, 0.14} {
		study.Cells = append(study.Cells, power.Cell{
			Values: []float64{p},
			Truth:  check(model.ER{P: p}.New(50)),
			H0:     check(model.ER{P: 0.1}.New(50)),
			Tests:  []gof.Test{check(gof.New(gof.Options{Test: "degree"}))},
		})
	}
	ctx, dir, plan := context.Background(), check(os.MkdirTemp("", "denser")), check(study.Plan())
	defer os.RemoveAll(dir) //nolint:errcheck // only an example
	folder := check(store.Create(dir, store.Manifest{Plan: plan}, power.Shard{}))
	defer folder.Close() //nolint:errcheck // only an example
	check(plan.Simulate(ctx, folder, power.Options{}))
	check(folder.WriteTables(ctx, 0))

	if err := report.Write(ctx, dir); err != nil {
		fmt.Println(err)
	}
	for _, path := range check(filepath.Glob(filepath.Join(dir, "figures", "*.pdf"))) {
		fmt.Println(filepath.Base(path))
	}
	// Output:
	// power.pdf
	// qq.pdf
}
