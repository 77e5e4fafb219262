package store_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/power"
	"simstudy/store"
)

// A study in a folder grows by computing only its new replicates.
func Example() {
	dir, dirErr := os.MkdirTemp("", "study")
	truth, modelErr := model.ER{P: 0.1}.New(30)
	test, testErr := gof.New(gof.Options{Test: "degree"})
	if err := errors.Join(dirErr, modelErr, testErr); err != nil {
		log.Fatal(err)
	}
	for _, replicates := range []int{100, 250} {
		study := power.Study{Replicates: replicates, Cells: []power.Cell{{Truth: truth, Tests: []gof.Test{test}}}}
		if err := runInto(context.Background(), dir, &study); err != nil {
			log.Fatal(err)
		}
	}
	results, err := store.Read(dir)
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("the summary is of", results.Summary[0].Replicates)
	// Output:
	// computed 100
	// computed 150
	// the summary is of 250
}

func runInto(ctx context.Context, dir string, study *power.Study) error {
	plan, err := study.Plan()
	if err != nil {
		return err
	}
	folder, err := store.Create(dir, store.Manifest{Plan: plan}, power.Shard{})
	if err != nil {
		return err
	}
	done, err := plan.Simulate(ctx, folder, power.Options{})
	if err == nil {
		fmt.Println("computed", done.Replicates)
		_, err = folder.WriteTables(ctx, 0)
	}
	return errors.Join(err, folder.Close())
}
