package fit

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

// VEM fits a stochastic block model by variational EM (Daudin, Picard and Robin
// 2008) for each number of blocks from minK to maxK; [Best] chooses among them.
// Probabilities and proportions are the variational estimates, and each label
// is the node's most probable block. The ICL is that of those labels.
//
// Each number of blocks has several starts: spectral clusterings, and groups of
// like degree. Then every fit that is the best so far offers splits of its
// blocks to the next number up and merges to the next down, until none raises
// the variational bound. The search reaches one beyond each end of the range.
//
// A sweep over the nodes takes O(edges·K + n·K²) time. The search keeps O(n·K)
// memory for each K.
func VEM(ctx context.Context, g *network.Graph, minK, maxK int, key stream.Key) ([]*BlockFit, error) {
	if err := CheckBlocks(g.N(), minK, maxK); err != nil {
		return nil, err
	}
	var fits []*BlockFit
	if minK == 1 {
		fits = append(fits, MLE(g, make([]int32, g.N()), 1))
	}
	if maxK == 1 {
		return fits, nil
	}
	err := searchBlocks(ctx, g, minK, maxK, key, func(best *variational) { fits = append(fits, best.result(g)) })
	if err != nil {
		return nil, err
	}
	return fits, nil
}

// searchBlocks visits the best model of each number of blocks in the range, from 2 up.
func searchBlocks(ctx context.Context, g *network.Graph, minK, maxK int, key stream.Key, visit func(best *variational)) error {
	s := searches.Get().(*search)
	defer searches.Put(s)
	s.reset(g, max(1, minK-1), min(g.N(), maxK+1), key)
	defer s.release()
	if err := s.run(ctx); err != nil {
		return err
	}
	for k := max(2, minK); k <= maxK; k++ {
		best := s.levels[k].best
		if err := best.improve(ctx, finalRounds, s.unit*finalTolerance); err != nil {
			return err
		}
		visit(best)
	}
	return nil
}

// The effort of a search. Tolerances are gains in the bound per round, in units
// of search.unit.
const (
	clusteringStarts = 2 // for each number of blocks
	finalists        = 2 // candidates run to convergence, of those offered together
	mergesOffered    = 3
	maxPasses        = 6
	worthwhileGain   = 0.5 // for which a fit offers its moves again

	searchRounds, searchTolerance = 20, 0.05
	finalRounds, finalTolerance   = 100, 0.002
)

var searches = sync.Pool{New: func() any { return new(search) }}

// search holds the best fit so far for each number of blocks.
type search struct {
	graph     *network.Graph
	key       stream.Key
	uses      uint64  // of the key
	unit      float64 // grows with the graph
	lowest    int
	levels    []level // by number of blocks
	finalists []*variational

	lists     sweepLists
	embedding embedding
	splitter  splitter
	labels    []int32
	spare     []*variational
}

type level struct {
	best          *variational
	split, merged bool // best has offered these moves
}

func (s *search) reset(g *network.Graph, lowest, highest int, key stream.Key) {
	s.graph, s.key, s.uses, s.lowest = g, key, 0, lowest
	s.unit = max(1, float64(g.N())/500)
	s.levels, s.labels = buffer.Zeroed(s.levels, highest+1), buffer.Zeroed(s.labels, g.N())
	s.lists.fill(g)
}

// release keeps the memory of the fits for the next search.
func (s *search) release() {
	for _, l := range s.levels {
		if l.best != nil {
			s.spare = append(s.spare, l.best)
		}
	}
	s.graph, s.finalists = nil, s.finalists[:0]
}

func (s *search) nextKey() stream.Key {
	s.uses++
	return s.key.Child(s.uses)
}

// run starts a fit at each level, and then passes up and down the levels.
func (s *search) run(ctx context.Context) error {
	highest := len(s.levels) - 1
	if err := s.embedding.compute(ctx, s.graph, highest, s.nextKey()); err != nil {
		return err
	}
	s.embedding.stretch()
	for k := s.lowest; k <= highest; k++ {
		if err := s.start(ctx, k); err != nil {
			return err
		}
	}
	for range maxPasses {
		for k := s.lowest; k < highest; k++ {
			l := &s.levels[k]
			if !l.split {
				l.split = true
				if err := s.offerSplits(ctx, l.best); err != nil {
					return err
				}
			}
		}
		for k := highest; k > s.lowest; k-- {
			l := &s.levels[k]
			if !l.merged {
				l.merged = true
				if err := s.offerMerges(ctx, l.best); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// start offers the first candidates of k blocks.
func (s *search) start(ctx context.Context, k int) error {
	for range min(clusteringStarts, k-1) {
		if err := s.embedding.cluster(ctx, s.labels, k, 1, s.nextKey()); err != nil {
			return err
		}
		if err := s.offerLabels(ctx, k); err != nil {
			return err
		}
	}
	groupByDegree(s.labels, s.graph.Degrees(), k)
	if err := s.offerLabels(ctx, k); err != nil {
		return err
	}
	return s.judge(ctx)
}

// groupByDegree cuts the nodes, in order of degree, into k groups of about equal size.
func groupByDegree(labels, degrees []int32, k int) {
	order := make([]int32, len(degrees))
	kernel.SortByClass(degrees, order, make([]int, slices.Max(degrees)+2))
	for rank, i := range order {
		labels[i] = int32(rank * k / len(degrees))
	}
}

func (s *search) offerLabels(ctx context.Context, k int) error {
	v := s.candidate(k)
	for i, label := range s.labels {
		v.of(i)[label] = 1
	}
	return s.offer(ctx, v)
}

// candidate returns a model of k blocks whose memberships are yet to be set.
func (s *search) candidate(k int) *variational {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(variational))
	}
	v := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	v.reset(&s.lists, k)
	return v
}

// offer gives a candidate a short run, and keeps it if it is among the best since the last judgement.
func (s *search) offer(ctx context.Context, v *variational) error {
	v.start()
	if err := v.improve(ctx, 1, 0); err != nil {
		return err
	}
	s.finalists = append(s.finalists, v)
	slices.SortStableFunc(s.finalists, func(a, b *variational) int { return cmp.Compare(b.bound, a.bound) })
	if len(s.finalists) > finalists {
		s.finalists, s.spare = s.finalists[:finalists], append(s.spare, s.finalists[finalists])
	}
	return nil
}

// judge runs the finalists to convergence, and lets each challenge the best fit of its size.
func (s *search) judge(ctx context.Context) error {
	for _, v := range s.finalists {
		if err := v.improve(ctx, searchRounds, s.unit*searchTolerance); err != nil {
			return err
		}
		l := &s.levels[v.Blocks]
		if l.best == nil || v.bound > l.best.bound+s.unit*worthwhileGain {
			l.split, l.merged = false, false
		}
		if l.best == nil || v.bound > l.best.bound {
			l.best, v = v, l.best
		}
		if v != nil {
			s.spare = append(s.spare, v)
		}
	}
	s.finalists = s.finalists[:0]
	return nil
}
