package main

import (
	"fmt"
	"os"
)

// checkNotInput refuses to write over one of the files being read.
func (f *networkFlags) checkNotInput(network string, outputs ...string) error {
	for _, output := range outputs {
		written, err := os.Stat(output)
		if err != nil {
			continue
		}
		for _, input := range []string{network, f.files.Nodes, f.files.Pairs, f.h0} {
			if read, err := os.Stat(input); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("%s is one of the inputs; write to another file", output)
			}
		}
	}
	return nil
}
