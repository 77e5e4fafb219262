package null

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"simstudy/covariate"
	"simstudy/fit"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// regression is a logistic null in its most general form: of any space, with any of
// covariates, an offset, known blocks, node effects and reciprocity. The nulls that
// have faster fits of their own become one of these when they need more.
type regression struct {
	name                    string
	kind                    network.Kind
	nodeEffects, reciprocal bool
	// In a study it may take the covariates of h0, or the truth's labels.
	takesCovariates, takesLabels bool

	// For a network:
	terms                 []string
	attribute, offsetFile string

	// Once it is bound:
	net     *netfile.Network
	columns *covariate.Columns
	offset  *covariate.Columns
	given   *grouping
}

// shapes are the statistics that suit a null which matches the degrees.
var shapes = []string{"motif", "spectral"}

func (n regression) Describe() Description {
	d := Description{Name: "regression-" + n.name, Version: 1, Particular: true, MatchesDegrees: n.nodeEffects, Table: "nodes"}
	d.Data = fmt.Sprint(n.kind, n.nodeEffects, n.reciprocal)
	if n.offsetFile != "" {
		d.Table = "pairs"
	}
	var terms []string
	if n.nodeEffects {
		terms, d.Statistics = append(terms, Sociality), shapes
	}
	if n.given != nil {
		terms, d.Data = append(terms, "mix("+n.given.attribute+")"), d.Data+n.given.key
	}
	for _, x := range []*covariate.Columns{n.columns, n.offset} {
		if x != nil {
			terms, d.Data = append(terms, x.Terms()...), d.Data+x.Key()
		}
		if x != nil && !x.FromNodes() {
			d.Table = "pairs"
		}
	}
	d.Words = "logistic regression on " + strings.Join(terms, ", ")
	if terms == nil {
		d.Words = "Erdős–Rényi"
		d.Particular = n.takesCovariates || n.takesLabels
	}
	d.Words += reciprocityWords(n.reciprocal)
	return d
}

func reciprocityWords(reciprocal bool) string {
	if reciprocal {
		return ", with reciprocity"
	}
	return ""
}

func (n regression) Covers(h0, m model.Model) bool {
	form := m.Form()
	if form.Reciprocity > 0 && !n.reciprocal {
		return false
	}
	return form.PlainBlocks == 1 || n.takesLabels && form.PlainBlocks > 0 || n.takesCovariates && model.Nested(m, h0)
}

func (n regression) Bind(_ context.Context, net *netfile.Network) (_ Null, notices []string, err error) {
	n.net, n.kind = net, net.Graph.Space().Kind
	if n.takesLabels {
		n.given, notices, err = newGrouping(net, n.attribute)
	}
	if n.takesCovariates && (len(n.terms) > 0 || net.Pairs != nil || !n.nodeEffects && n.offsetFile == "") {
		n.columns, err = covariate.New(net, n.terms)
	}
	if err == nil && n.offsetFile != "" {
		n.offset, err = covariate.Offset(net, n.offsetFile)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, x := range []*covariate.Columns{n.columns, n.offset} {
		if x != nil {
			notices = append(notices, x.Notices()...)
		}
	}
	_, _, err = n.design(net.Graph.Space(), nil, n.given.labelsOrNil())
	return n, notices, cmp.Or(checkReciprocal(n.reciprocal, n.kind), err)
}

func checkReciprocal(reciprocal bool, kind network.Kind) error {
	if reciprocal && kind != network.Directed {
		return fmt.Errorf("reciprocity needs a directed graph, and this one is %v; leave it out", kind)
	}
	return nil
}

// covariatesOf returns those that a study's h0 lends, if any.
func (n regression) covariatesOf(h0 model.Model) (model.Covariates, error) {
	if !n.takesCovariates || n.net != nil {
		return nil, nil
	}
	family, err := model.LogisticOf(h0)
	switch {
	case err != nil && n.nodeEffects:
		return nil, nil
	case err != nil:
		return nil, notLogistic(err)
	case family.Redraw:
		return nil, errors.New("this null takes no redrawn traits; use traits: fixed")
	default:
		return family.CovariatesFor(h0.N()), nil
	}
}

func (n regression) Check(s *model.Setup) (Outline, error) {
	x, err := n.covariatesOf(s.H0)
	if err != nil {
		return Outline{}, err
	}
	if n.takesLabels && n.net == nil && s.Truth != nil && s.Truth.Form().Blocks == 0 {
		return Outline{}, errNoLabels
	}
	size := sizeOfFit(s, max(n.given.count(), s.H0.Form().Blocks*kernel.Bit(n.takesLabels)), n.nodeEffects)
	for _, x := range n.allCovariates(x) {
		size.types *= float64(cmp.Or(model.TypesOf(x).Count(), s.H0.N()))
		size.columns += float64(x.Count())
	}
	return size.outline(s), checkReciprocal(n.reciprocal, s.H0.Form().Kind)
}

// allCovariates lists those that are there, with any offset.
func (n regression) allCovariates(lent model.Covariates) (all []model.Covariates) {
	if lent != nil {
		all = append(all, lent)
	}
	for _, x := range []*covariate.Columns{n.columns, n.offset} {
		if x != nil {
			all = append(all, x)
		}
	}
	return all
}

// design returns the regression, given any covariates of h0 and any labels of the vertices.
func (n regression) design(space network.Space, lent model.Covariates, labels []int32) (*fit.Typed, Estimated, error) {
	estimated := Estimated{Blocks: labels, Covariates: lent, NodeEffects: n.nodeEffects}
	if n.columns != nil {
		estimated.Covariates = n.columns
	}
	if labels == nil && estimated.Covariates == nil {
		estimated.Blocks = sides(space)
	}
	var more [][]int32
	if n.offset != nil {
		more = append(more, n.offset.NodeTypes().Labels())
	}
	design, err := estimated.Design(space, more...)
	if err == nil && n.offset != nil {
		design.SetOffset(n.offset)
	}
	return design, estimated, err
}

func sides(space network.Space) []int32 {
	labels := make([]int32, space.Vertices())
	for v := range labels {
		labels[v] = int32(space.Side(v))
	}
	return labels
}

// Design returns the regression on what was estimated. Its types refine any more partitions too.
func (e Estimated) Design(space network.Space, more ...[]int32) (*fit.Typed, error) {
	if e.Blocks != nil {
		more = append(more, e.Blocks)
	}
	if e.Covariates != nil {
		more = append(more, model.TypesOf(e.Covariates).Labels())
	}
	design, err := fit.NewTyped(space, append(more, sides(space))...)
	if err != nil {
		return nil, err
	}
	design.NodeEffects = e.NodeEffects
	if e.Blocks != nil {
		design.AddBlocks(e.Blocks)
	} else if e.Covariates != nil {
		design.AddIntercept()
	}
	if e.Covariates != nil {
		design.AddCovariates(e.Covariates)
	}
	return design, nil
}

func (n regression) Prepare(_ context.Context, s *model.Setup) (Prepared, error) {
	space := spaceOf(s, n.net)
	lent, err := n.covariatesOf(s.H0)
	if err != nil {
		return nil, err
	}
	design, estimated, err := n.design(space, lent, n.given.labelsOrNil())
	return Fitter(func(ctx context.Context, d *sampler.Draw) (*Fit, error) {
		if !n.takesLabels || n.net != nil {
			return n.fit(ctx, d.Graph, design, estimated)
		}
		own, estimated, err := n.design(space, lent, d.Labels)
		if err != nil {
			return nil, err
		}
		return n.fit(ctx, d.Graph, own, estimated)
	}), err
}

// spaceOf returns that of a bound null's network, or else of the cell.
func spaceOf(s *model.Setup, net *netfile.Network) network.Space {
	if net != nil {
		return net.Graph.Space()
	}
	return model.SpaceOf(s.H0)
}

// fit gives the statistics a fit whose classes may be merged, and draws from the exact one.
func (n regression) fit(ctx context.Context, g *network.Graph, design *fit.Typed, estimated Estimated) (*Fit, error) {
	result, err := fitDesign(ctx, g, design, estimated, n.reciprocal)
	if err != nil || result.Reason != "" {
		return result, err
	}
	key := sync.OnceValue(func() string { return n.Describe().Key() + " " + model.KeyOf(g) })
	result.Model = model.Lazy(g.Space(), g.Density(), result.Reciprocity, key, func(ctx context.Context) (model.Probabilities, error) {
		exact, err := design.Fit(ctx, g, 0)
		if err != nil {
			return nil, err
		}
		return probabilitiesOf(g.Space(), exact), nil
	})
	if !n.takesCovariates && !n.takesLabels {
		space := g.Space()
		uniform := model.ER{P: g.Density(), Kind: space.Kind, Rows: space.Rows, Reciprocity: result.Reciprocity}
		if result.Model, err = uniform.New(g.N()); err != nil {
			return nil, err
		}
	}
	if n.takesLabels || n.given != nil {
		result.Labels, result.Blocks = estimated.Blocks, countBlocks(g.Space(), estimated.Blocks)
	}
	if n.net != nil {
		result.Report = func(ctx context.Context) (*Report, error) { return n.report(ctx, result.Reciprocity) }
	}
	return result, nil
}

// countBlocks returns the number of blocks among the senders or the rows, if there are two sides.
func countBlocks(space network.Space, labels []int32) int {
	return len(slices.Compact(slices.Sorted(slices.Values(labels[:cmp.Or(space.Split(), space.Nodes)]))))
}

// OnlyGraph is the reason why a graph that its fit predicts exactly cannot be tested.
const OnlyGraph = "no other graph has the same degrees and counts, so there is nothing to test"

// fitDesign returns a fit without a model.
func fitDesign(ctx context.Context, g *network.Graph, design *fit.Typed, estimated Estimated, reciprocal bool) (*Fit, error) {
	if reason := Degenerate(g); reason != "" {
		return NoFit(reason), nil
	}
	fitted, err := design.Fit(ctx, g, mostClasses(g.Space()))
	switch {
	case errors.Is(err, fit.ErrNotConverged):
		return NoFit(err.Error()), nil
	case err != nil:
		return nil, err
	case fitted.Variance < 1e-3:
		return NoFit(OnlyGraph), nil
	}
	result := &Fit{Probabilities: probabilitiesOf(g.Space(), fitted), Estimated: estimated, Accuracy: math.NaN()}
	if reciprocal {
		result.Reciprocity = model.ReciprocityOf(g, fitted.Classes)
	}
	return result, nil
}

// mostClasses keeps the statistics' work and memory, which grow with the vertices times the classes, within bounds.
func mostClasses(space network.Space) int { return min(160, max(16, 3_000_000/space.Vertices())) }

func probabilitiesOf(space network.Space, fitted *fit.TypedFit) model.Probabilities {
	if tooManyClasses(space, len(fitted.Classes.Probs)) {
		return model.Within(space, model.WithoutBlocks(fitted.Classes))
	}
	return model.Within(space, fitted.Classes)
}

func tooManyClasses(space network.Space, classes int) bool {
	return space.Kind != network.Directed && classes > 200 && 3*classes > space.Vertices()
}

// fitSize is roughly that of a regression.
type fitSize struct {
	types, columns float64
	nodeEffects    bool
}

// sizeOfFit returns that of a regression on so many blocks, or 0.
func sizeOfFit(s *model.Setup, blocks int, nodeEffects bool) fitSize {
	k := float64(max(1, blocks))
	return fitSize{k * float64(model.SpaceOf(s.H0).Sides()), k * (k + 1) / 2, nodeEffects}
}

func (z fitSize) outline(s *model.Setup) Outline {
	const steps = 8
	space := model.SpaceOf(s.H0)
	vertices, edges := s.Size()
	types := min(z.types, vertices)
	classes := types
	if z.nodeEffects {
		classes = min(vertices, types*(4+2*math.Sqrt(edges/vertices)*math.Log(vertices)/2), max(float64(mostClasses(space)), 4*types))
	}
	perStep := classes*classes*(8+min(classes/25, 2*z.columns+2)+z.columns/4) + types*types*z.columns*z.columns/4
	o := Outline{Probabilities: true, Blocks: int(classes)}
	o.Cost = sampler.Cost{Seconds: 1e-9 * (steps*perStep + 60*vertices + edges*(3+z.columns)), WorkerBytes: 24*classes*classes + 32*vertices}
	o.Cost.SharedBytes = 8 * types * types * z.columns
	if tooManyClasses(space, o.Blocks) {
		o.Blocks = 0
	}
	return o
}
