// Package null holds the null hypotheses: families of models, each of which can
// be fitted to a graph and then drawn from.
//
// The same value serves a study and an observed network. In a study, a null takes
// what it lacks from the cell's h0, such as covariates or a number of blocks. For
// an observed network, a [Binder] takes it from the network's attributes.
package null

import (
	"context"
	"fmt"
	"math"

	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// Null is a family of models. It may also be a [Coverer], a [Binder], [Sized] or [Approximate].
type Null interface {
	// Describe returns what holds whatever the graphs are.
	Describe() Description
	// Check reports why the null cannot be fitted to the graphs of a cell, or else
	// what its fits will be like. It is cheap.
	Check(s *model.Setup) (Outline, error)
	// Prepare does the work that all graphs share.
	Prepare(ctx context.Context, s *model.Setup) (Prepared, error)
}

// Description is what is known of a null without a graph. Only Name is required.
type Description struct {
	// Name, Version, Blocks and Data name saved work. Raise Version when the fits change.
	Name    string
	Version int
	Blocks  Range  // the numbers of blocks that it estimates, if it says
	Data    string // identifies any covariates or labels of its own

	Words   string // its name for people
	Given   bool   // nothing is estimated
	Uniform bool   // all pairs have one probability
	// Particular says that it holds for these nodes alone, as it has their labels,
	// covariates or probabilities from outside.
	Particular bool
	// MatchesDegrees says that its fits expect each node's own degree, and FixesDegrees that its draws have them.
	MatchesDegrees, FixesDegrees bool
	// FixesMutual says that its draws have as many mutual pairs as the graph.
	FixesMutual bool
	// Statistics names the built-in ones of its verdict, if they are not the usual ones.
	Statistics []string
	// Draws is the most that it has to give, if they are limited.
	Draws int
	// Chooser names what chooses among its Blocks, and Reach is how many more
	// blocks than that a verdict tries. By default they are ICL, and the whole range.
	Chooser string
	Reach   int
	// Table is "pairs", "nodes" or "labels" if its [Report] has such a table.
	Table string
}

// Range is the numbers from Min to Max. The zero value gives none.
type Range struct{ Min, Max int }

// Several reports whether there is a choice.
func (r Range) Several() bool { return r.Min < r.Max }

// Key spells out all that determines a null's fits, given the setup and the graph.
func (d Description) Key() string {
	key := fmt.Sprintf("fit=%s/%d blocks=%d..%d", d.Name, d.Version, d.Blocks.Min, d.Blocks.Max)
	if d.Data != "" {
		key += " data=" + d.Data
	}
	return key
}

// Outline is what is known of a null's fits in one cell, before any is made. The zero value promises nothing.
type Outline struct {
	Probabilities bool // they have [Fit.Probabilities]
	Exchangeable  bool // their Model is a graphon
	Blocks        int  // if their probabilities are [model.Blocks], the most blocks
	Fixed         bool // all graphs have the same fit

	DegreesSuffice bool // fitting does not read the edges
	Cost           sampler.Cost
}

// A Coverer is a null that is wider than h0.
type Coverer interface {
	// Covers reports whether the family is known to include m.
	Covers(h0, m model.Model) bool
}

// A Binder is a null that depends on an observed network's size or attributes.
type Binder interface {
	// Bind returns the null for that network, with any doubts about its attributes.
	Bind(ctx context.Context, net *netfile.Network) (bound Null, notices []string, err error)
}

// Sized is a null whose [Description.Blocks] may be several. It then holds if any
// one of those numbers does, and its fits say which they chose.
type Sized interface {
	// WithBlocks returns the null of exactly k blocks.
	WithBlocks(k int) Null
}

// Approximate is a null whose fits may give coarser probabilities than they draw
// from. Its p-values hold all the same, as the draws get the same treatment.
type Approximate interface {
	// Exact returns the null with its true probabilities, or nil if that is itself, or is out of reach.
	Exact() Null
}

// Prepared is a null made ready for one setup. It is safe for concurrent use.
type Prepared interface {
	// NewFitter returns a fitter for one goroutine.
	NewFitter() Fitter
}

// Fitter fits a graph. The fit need only be valid until the next call. A graph
// without a fit gets [NoFit]; the error is for cancellation and real failure.
type Fitter func(ctx context.Context, d *sampler.Draw) (*Fit, error)

// NewFitter makes a function that is safe for concurrent use a [Prepared].
func (f Fitter) NewFitter() Fitter { return f }

// eachWorker is a [Prepared] whose fitters have memory of their own.
type eachWorker func() Fitter

func (newFitter eachWorker) NewFitter() Fitter { return newFitter() }

// Fit is a null as it stands for one graph. It needs a Model, Probabilities or both.
type Fit struct {
	// Model is what a bootstrap draws from. If it is nil, that is independent edges with the Probabilities.
	Model model.Model
	// Probabilities are those of the pairs, given any labels or positions.
	Probabilities model.Probabilities
	// Reciprocity goes with the Probabilities of a directed graph; see [model.Adjust].
	Reciprocity float64
	// Degrees are their moments under the Probabilities, if the fit has them at hand.
	Degrees *model.DegreeMoments
	// Labels are given blocks, which the draws of a bootstrap keep.
	Labels []int32
	// Graphs, if set, are the draws of a bootstrap, as another program made them.
	Graphs []*network.Graph
	// Estimated says what was fitted, for the tests that allow for it.
	Estimated Estimated

	Blocks   int       // how many were fitted, or 0
	Accuracy float64   // with Blocks, the share of the true labels recovered, or NaN
	Scores   []float64 // if there was a choice of Blocks, the ICL of each number

	// Report, if set, works out what people are told of the fit.
	Report func(ctx context.Context) (*Report, error)
	// Reason says why there is no fit, in one of a few fixed phrases.
	Reason string
}

// Estimated is the parameters of a fit, as the terms of a logistic regression. The zero value is none.
type Estimated struct {
	Blocks      []int32          // of each vertex, if each pair of blocks has a parameter
	Covariates  model.Covariates // if each has one, as does the intercept
	NodeEffects bool
	// Exact has the fitted probabilities, if those of the fit are coarser.
	Exact model.Probabilities
}

// NoFit returns the fit of a graph that has none.
func NoFit(reason string) *Fit { return &Fit{Reason: reason} }

// Reasons why a graph says nothing of any family.
const (
	Empty    = "the graph is empty"
	Complete = "the graph is complete"
)

// Degenerate returns [Empty], [Complete] or "". No such graph is tested against a null that is estimated.
func Degenerate(g *network.Graph) (reason string) {
	switch g.Density() {
	case 0:
		return Empty
	case 1:
		return Complete
	default:
		return ""
	}
}

// NewFitter makes a fit the [Prepared] null of every graph.
func (f *Fit) NewFitter() Fitter {
	return func(context.Context, *sampler.Draw) (*Fit, error) { return f, nil }
}

// Source returns the model that a bootstrap draws from.
func (f *Fit) Source() model.Model {
	if f.Model != nil {
		return f.Model
	}
	return model.Fixed(f.Probabilities)
}

// Graphon returns the Model if it is exchangeable, and otherwise nil.
func (f *Fit) Graphon() *model.Graphon {
	if f.Model == nil {
		return nil
	}
	return f.Model.Form().Graphon
}

// Recovered returns Accuracy, or NaN if no blocks were fitted.
func (f *Fit) Recovered() float64 {
	if f.Blocks == 0 {
		return math.NaN()
	}
	return f.Accuracy
}
