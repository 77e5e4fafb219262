package power

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Shard is one of Count shares of a study, numbered from 1. The zero value is the whole.
type Shard struct{ Index, Count int }

// MaxShards is the most shards that a study may be split into.
const MaxShards = 100_000

// ParseShard reads a shard written as "3/8".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil {
		return Shard{}, errors.New("write a shard's number and their count, as in 3/8")
	}
	return Shard{index, count}, Shard{index, count}.check()
}

func (s Shard) check() error {
	if s.Count > MaxShards || s.Index < 1 || s.Index > s.Count {
		return fmt.Errorf("there is no shard %v: they are numbered from 1 to their count, at most %d", s, MaxShards)
	}
	return nil
}

// String returns the shard as "3/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// shares returns the replicates of each cell that fall to a shard.
//
// The cells are laid end to end by their fixed costs, and the line is cut into
// equal stretches. So a large cell splits, and few cells are set up twice.
func (p *Plan) shares(s Shard) ([]Range, error) {
	if s == (Shard{}) {
		s = Shard{1, 1}
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	count := float64(p.ceiling())
	starts := make([]float64, p.cellCount()) // where each cell's replicates begin on the line
	length := 0.0
	for i, c := range p.AllCells() {
		cost := c.Cost
		starts[i] = length + cost.SetupSeconds
		length = starts[i] + float64(count*cost.Seconds) // unfused, to be the same on every CPU
	}
	cut := func(cell, shard int) int {
		at := length * float64(shard) / float64(s.Count)
		replicates := math.Round((at - starts[cell]) / p.cell(cell).Cost.Seconds)
		if replicates >= count || shard == s.Count {
			return p.Replicates // the last share takes whatever a precision adds
		}
		return int(max(replicates, 0))
	}
	shares := make([]Range, p.cellCount())
	for i := range shares {
		shares[i] = Range{cut(i, s.Index-1), cut(i, s.Index)}
	}
	return shares, nil
}

// missing returns the ranges that each test of a cell lacks in a share.
func (p *Plan) missing(s *savedCell, share Range) ([][]Range, error) {
	wanted, err := p.wanted(s)
	if err != nil || s.prefix() >= wanted {
		return nil, err
	}
	if share.Len() < p.Replicates {
		// A shard cannot see when a cell that it shares is precise enough.
		wanted = max(wanted, p.ceiling())
	}
	missing := make([][]Range, len(s.Tests))
	for test, ranges := range s.ranges {
		missing[test] = gaps(ranges, share.within(Range{0, wanted}))
	}
	return missing, nil
}
