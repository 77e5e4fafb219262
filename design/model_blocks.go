package design

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// blockKeys give the matrix of a model with blocks.
type blockKeys struct {
	Probs   [][]number `yaml:"probs" help:"The matrix of edge probabilities between blocks, as in [[0.5, 0.1], [0.1, 0.5]]."`
	Blocks  *number    `yaml:"blocks" help:"In place of probs: the number of blocks, with within and between."`
	Within  *number    `yaml:"within" help:"The entry of probs for two nodes of one block. With mean_degree or density, only its ratio to between counts."`
	Between *number    `yaml:"between" help:"The entry of probs for two nodes of different blocks."`
}

const mostBlocks = 1000

var errNoBlocks = invalid("probs", "give either probs, as in [[0.5, 0.1], [0.1, 0.5]], or all of blocks, within and between")

// matrix returns nil unless it is given in one way.
func (k *blockKeys) matrix(s *scope) [][]float64 {
	switch {
	case cmp.Or(k.Blocks, k.Within, k.Between) == nil:
		return s.matrix(k.Probs)
	case k.Probs != nil || k.Blocks == nil || k.Within == nil || k.Between == nil:
		return nil
	}
	probs := make([][]float64, s.whole(k.Blocks, 1, mostBlocks))
	for a := range probs {
		probs[a] = slices.Repeat([]float64{s.number(k.Between)}, len(probs))
		probs[a][a] = s.number(k.Within)
	}
	return probs
}

func equalShares(blocks int) []float64 { return slices.Repeat([]float64{1 / float64(blocks)}, blocks) }

func (k *blockKeys) countWords() string {
	if k.Blocks != nil {
		return fmt.Sprintf("%v blocks", k.Blocks)
	}
	return prose.Count(len(k.Probs), "block")
}

func (k *blockKeys) matrixWords() string {
	if k.Within != nil && k.Between != nil {
		return fmt.Sprintf(", and the affinities %v within blocks and %v between them", k.Within, k.Between)
	}
	if len(k.Probs) > mostInWords {
		return ""
	}
	rows := make([]string, len(k.Probs))
	for i, row := range k.Probs {
		rows[i] = tuple(row)
	}
	return ", and the probabilities " + strings.Join(rows, ", ")
}
