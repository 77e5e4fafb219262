// Package verdict answers "does this model explain my network?".
//
// It fits a null model to an observed network, runs the tests of package gof on
// it, and rests its answer on one Monte Carlo p-value over all of them. The
// fitted model can be saved for a power study.
package verdict

import "simstudy/gof"

// Result is the outcome of [Test]. NaN stands for a value that does not apply.
type Result struct {
	Network  string // the name of its file
	Format   string // of that file, in words
	N, Edges int
	Notices  []string // what was assumed or left out in reading and fitting
	Null     string   // the null model, in words
	Seed     uint64

	Coefficients []Coefficient // of a logistic null
	Rows         []Row
	// Blocks is the number of blocks that the verdict rests on, or 0. When a
	// range was tried, it is ICL's choice, and Candidates has each number.
	Blocks     int
	Candidates []Candidate

	P        float64 // the Monte Carlo p-value over all tests; NaN without draws
	Draws    int     // made for P; fewer than asked if P was clearly large
	Alpha    float64 // the level at which Sentence rejects
	Sentence string  // the verdict in plain words

	Degrees Degrees

	read string // the network in a line
}

// Row is one statistic of the network.
type Row struct {
	Test       string // such as "degree" or "motif:triangle"
	gof.Result        // its P is the asymptotic p-value
	Tail       gof.Tail
	// MonteCarloP is the p-value of this row alone, and NullZ its z on each draw.
	MonteCarloP float64
	NullZ       []float64
}

// Candidate is one number of blocks in a range.
type Candidate struct {
	Blocks int
	ICL    float64
	P      float64 // over all tests with this number of blocks
	Draws  int
}

// Degrees sets each node's degree beside its law under the fitted null. For a
// block model, that law is given the node's fitted block.
type Degrees struct {
	Name         func(node int) string
	Observed     []int32
	Expected, SD []float64
}
