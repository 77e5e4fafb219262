package design_test

import (
	"fmt"
	"log"

	"simstudy/design"
)

func ExampleParse() {
	d, err := design.Parse([]byte(`
grid:
  n: [100, 200]
  links: {from: 2, to: 4, step: 2}
truth: {model: er, p: links / n}
tests: [degree]
`), "sparse.yaml")
	if err != nil {
		log.Fatal(err)
	}
	study, err := d.Study()
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range study.Cells {
		fmt.Println(cell.Values, cell.Truth.Density())
	}
	// Output:
	// [100 2] 0.02
	// [100 4] 0.04
	// [200 2] 0.01
	// [200 4] 0.02
}

func ExampleError() {
	_, err := design.Parse([]byte("seed: 7\nreplicate: 500\n"), "mine.yaml")
	fmt.Println(err)
	// Output: mine.yaml:2: unknown key "replicate"; did you mean "replicates"?
}
