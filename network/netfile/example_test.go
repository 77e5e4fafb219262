package netfile_test

import (
	"fmt"
	"log"
	"strings"

	"simstudy/network/netfile"
)

func ExampleRead() {
	const file = "Source;Target;Weight\nAnn;Bob;2,5\nBob;Ann;1\nBob;Cy;1\n"
	net, err := netfile.Read(strings.NewReader(file), "ties.csv", netfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net)
	fmt.Println(strings.Join(net.Notices, "\n"))
	// Output:
	// ties.csv (edge list): n = 3, 2 edges
	// ties.csv: dropped the weights: any weight but 0 makes one edge
	// ties.csv: merged 1 duplicate edge (1 in the opposite direction, which is ignored; Graph=directed keeps the arcs)
}
