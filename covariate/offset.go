package covariate

import (
	"fmt"
	"path/filepath"

	"simstudy/internal/kernel"
	"simstudy/network/netfile"
)

// certain is the log odds that stand for a probability of 1.
const certain = 30

// Offset returns the log odds of the probabilities in a file, which is a matrix or has a row for each pair.
func Offset(net *netfile.Network, path string) (*Columns, error) {
	pairs, err := net.ReadPairValues(path)
	if err != nil {
		return nil, err
	}
	values := pairs.Columns[0]
	for slot, p := range values {
		if p < 0 || p > 1 {
			return nil, fmt.Errorf("%s has the value %g: an offset is given as probabilities, from 0 to 1", path, p)
		}
		values[slot] = max(-certain, min(certain, kernel.LogitOf(p)))
	}
	x := &Columns{space: pairs.Space, terms: []string{"the offset " + filepath.Base(path)}, notices: pairs.Notices}
	x.columns = []column{{name: "offset", kind: stored, values: values, space: pairs.Space}}
	return x, x.finish()
}
