// Package verdict answers "does this model explain my network?".
//
// It fits a null model to an observed network, runs the tests of package gof on
// it, and rests its answer on one Monte Carlo p-value over all of them. The
// fitted model can be saved for a power study.
package verdict

import (
	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
)

// Result is the outcome of [Test]. NaN stands for a value that does not apply.
type Result struct {
	Network  string // the name of its file
	Group    string // its name among several
	Format   string // of that file, in words
	Space    network.Space
	N, Edges int      // as read
	Isolated int      // nodes added to the network on which the verdict rests; see [simstudy/network/netfile.Network.MayLackIsolated]
	Notices  []string // what was assumed or left out in reading and fitting
	Null     string   // the null model, in words
	Seed     uint64

	Coefficients []null.Coefficient // of a logistic null
	Rows         []Row
	// Blocks is the number of blocks that the verdict rests on, or 0. When a
	// range was tried, Candidates has each number, and ChosenBlocks is the null's own choice.
	Blocks, ChosenBlocks int
	Candidates           []Candidate
	Chooser              string // what made that choice

	Outcome  Outcome
	P        float64 // the Monte Carlo p-value over all tests; NaN without a verdict
	Draws    int     // made for P; fewer than asked if the outcome was clear
	Alpha    float64 // the level at which Sentence rejects
	Sentence string  // the verdict in plain words

	Finding string // what a rejection rests on, as in Sentence

	// These describe the network on which the verdict rests.
	Graph   *network.Graph
	Nodes   *netfile.Nodes
	Labels  []int32  // the block of each vertex, if the null has any
	Groups  []string // the names of the blocks, if they come from an attribute
	Degrees Degrees

	read string // the network in a line
}

// Outcome is a verdict in a word or two.
type Outcome string

// The outcomes.
const (
	Rejected    Outcome = "rejected"
	NotRejected Outcome = "not rejected"
	MoreBlocks  Outcome = "more blocks" // ICL's choice is rejected, and a larger number is not
	None        Outcome = "none"
)

// Row is one statistic of the network.
type Row struct {
	Test       string // such as "degree" or "motif:triangle"
	gof.Result        // its P is the asymptotic p-value
	Tail       gof.Tail
	// MonteCarloP is the p-value of this row alone, and NullZ its z on each draw.
	MonteCarloP float64
	NullZ       []float64
	Band        *calibration.Band // holds 95% of the curves of the draws, if the row has one
}

// Candidate is one number of blocks in a range.
type Candidate struct {
	Blocks   int
	ICL      float64
	P        float64 // over all tests with this number of blocks
	Draws    int     // 0 if the verdict did not need it
	Isolated int     // nodes added for its rows
}
