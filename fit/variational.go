package fit

import (
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// tiny stands in for an expected count of 0 under a logarithm.
const tiny = 1e-10

// variational is a block model with each node's probabilities of membership.
// Its memberships and sums are laid out as [kernel.MeanField] describes.
type variational struct {
	kernel.MeanField
	complete float64 // the expected log-likelihood of the graph and the labels
	bound    float64 // that plus the entropy: a lower bound on the log-likelihood of the graph

	logs []float64
}

// sweepLists are a graph's neighbour lists as a sweep reads them.
type sweepLists struct {
	neighbours []int32
	ends       []int
}

func (l *sweepLists) fill(g *network.Graph) {
	adjacency := g.Adjacency()
	l.neighbours, l.ends = l.neighbours[:0], l.ends[:0]
	for i := range g.N() {
		for _, below := range [...]bool{true, false} {
			for _, j := range adjacency.Of(i) {
				if (int(j) < i) == below {
					l.neighbours = append(l.neighbours, j)
				}
			}
			for len(l.neighbours)%4 != 0 {
				l.neighbours = append(l.neighbours, int32(g.N()))
			}
			l.ends = append(l.ends, len(l.neighbours))
		}
	}
}

// reset makes v a model of k blocks with all memberships 0. Once they are set, call start.
func (v *variational) reset(lists *sweepLists, k int) {
	v.Blocks, v.Width = k, (k+3)&^3
	v.Neighbours, v.Ends = lists.neighbours, lists.ends
	v.Memberships = buffer.Zeroed(v.Memberships, (v.nodes()+1)*v.Width)
	v.Scores = buffer.Zeroed(v.Scores, (2*k+1)*v.Width)
	v.Sums = buffer.Zeroed(v.Sums, (2*k+1)*v.Width)
}

// start fits the parameters to the first memberships.
func (v *variational) start() {
	v.Tally()
	v.maximise()
	v.bound = math.Inf(-1)
}

func (v *variational) nodes() int { return len(v.Ends) / 2 }

// of returns the memberships of node i.
func (v *variational) of(i int) []float64 { return v.Memberships[i*v.Width:][:v.Blocks] }

// label returns the most probable block of node i.
func (v *variational) label(i int) int32 {
	shares, best := v.of(i), 0
	for a, share := range shares {
		if share > shares[best] {
			best = a
		}
	}
	return int32(best)
}

// sizes returns the expected number of nodes in each block.
func (v *variational) sizes() []float64 { return v.Sums[2*v.Blocks*v.Width:][:v.Blocks] }

// counts are expected numbers of edges and of pairs.
type counts struct{ edges, pairs float64 }

func (c counts) plus(d counts) counts { return counts{c.edges + d.edges, c.pairs + d.pairs} }

// between returns the counts between two blocks, or within one.
func (v *variational) between(a, b int) counts {
	c := counts{v.Sums[2*a*v.Width+b], v.Sums[(2*a+1)*v.Width+b]}
	if a != b {
		c = c.plus(counts{v.Sums[2*b*v.Width+a], v.Sums[(2*b+1)*v.Width+a]})
	}
	return c
}

// probability returns the density of edges, kept off 0 and 1.
func (c counts) probability() float64 {
	return min((c.edges+tiny)/(c.pairs+2*tiny), 1-tiny)
}

// logLikelihood returns that of the counts at their own density.
func (c counts) logLikelihood() float64 {
	p := c.probability()
	return float64(c.edges*kernel.LogOf(p)) + float64((c.pairs-c.edges)*kernel.LogOf(1-p))
}

// maximise is the M step: it sets the scores from the sums.
func (v *variational) maximise() {
	k, width := v.Blocks, v.Width
	v.logs = buffer.Zeroed(v.logs, (k*(k+2)+3)&^3)
	kernel.Fill(v.logs, 1)
	at := 0
	for a, size := range v.sizes() {
		for b := range a + 1 {
			p := v.between(a, b).probability()
			v.logs[at], v.logs[at+1] = p, 1-p
			at += 2
		}
		v.logs[at] = (size + tiny) / float64(v.nodes())
		at++
	}
	kernel.Log(v.logs, v.logs)
	at = 0
	priors := v.Scores[2*k*width:]
	kernel.Fill(priors, -math.MaxFloat32) // no node joins the padding
	for a := range k {
		for b := range a + 1 {
			odds, absent := v.logs[at]-v.logs[at+1], v.logs[at+1]
			v.Scores[2*a*width+b], v.Scores[2*b*width+a] = odds, odds
			v.Scores[(2*a+1)*width+b], v.Scores[(2*b+1)*width+a] = absent, absent
			at += 2
		}
		priors[a] = v.logs[at]
		at++
	}
	used := 2*k*width + k
	v.complete = kernel.Dot(v.Scores[:used], v.Sums)
}

// entropy returns that of the memberships, which a sweep has made positive.
func (v *variational) entropy() float64 {
	const chunk = 1024
	v.logs = buffer.Zeroed(v.logs, chunk)
	entropy := 0.0
	for rest := v.Memberships[:v.nodes()*v.Width]; len(rest) > 0; {
		logs := v.logs[:min(chunk, len(rest))]
		kernel.Log(logs, rest)
		entropy -= kernel.Dot(logs, rest)
		rest = rest[len(logs):]
	}
	return entropy
}

// sweepsPerRound is the number of E and M steps between evaluations of the bound.
const sweepsPerRound = 3

// improve runs rounds of EM, none of which lowers the bound, until one gains
// less than the tolerance.
func (v *variational) improve(ctx context.Context, rounds int, tolerance float64) error {
	for range rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		for range sweepsPerRound {
			v.Sweep()
			v.maximise()
		}
		before := v.bound
		v.bound = v.complete + v.entropy()
		if v.bound-before < tolerance {
			break
		}
	}
	return nil
}

// result returns the fit, with its blocks numbered as they first appear among the nodes.
func (v *variational) result(g *network.Graph) *BlockFit {
	labels := make([]int32, v.nodes())
	for i := range labels {
		labels[i] = v.label(i)
	}
	order := renumber(labels, v.Blocks)
	f := MLE(g, labels, v.Blocks)
	total := kernel.Sum(v.sizes())
	for a, from := range order {
		f.Proportions[a] = v.sizes()[from] / total
		for b, to := range order {
			f.Probs[a][b] = v.between(from, to).density()
		}
	}
	return f
}

// density returns the share of the pairs that are edges. An expected count too
// small to be more than the remains of an unfinished convergence is taken as 0.
func (c counts) density() float64 {
	const negligible = 1e-6
	switch {
	case c.edges < negligible:
		return 0
	case c.pairs-c.edges < negligible:
		return 1
	default:
		return c.edges / c.pairs
	}
}

// renumber numbers k blocks in order of appearance, the empty ones last, and
// returns the former number of each.
func renumber(labels []int32, k int) (former []int) {
	numbers := make([]int32, k) // from 1
	number := func(block int) int32 {
		if numbers[block] == 0 {
			former = append(former, block)
			numbers[block] = int32(len(former))
		}
		return numbers[block] - 1
	}
	for i, label := range labels {
		labels[i] = number(int(label))
	}
	for block := range k {
		number(block)
	}
	return former
}
