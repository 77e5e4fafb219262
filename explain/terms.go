package explain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"simstudy/covariate"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/option"
	"simstudy/statistic"
	"simstudy/verdict"
)

// A Term is one way in which an attribute might matter.
type Term struct {
	Name string
	// Z is that of its score test when it was chosen, or else beside all that were. With several columns it is the normal score of P.
	Z float64
	// P is multiplied by the number of terms tried, by Bonferroni's rule. It is NaN if the term could not be tested.
	P       float64
	Matters bool

	attribute string
	activity  bool // it makes a node more active, whoever the other end is
	columns   *covariate.Columns
}

const (
	mostChosen   = 8
	mostLevels   = 12 // of numbers that may also be groups, and of groups that may differ in activity
	leastSupport = 5  // expected edges, below which a score's limit law is too rough
)

// listTerms finds those that the attributes and the pairs allow.
func (e *Explanation) listTerms() {
	if e.net.Pairs != nil {
		for _, name := range e.net.Pairs.Names {
			e.addTerm(name, "", false)
		}
	}
	for _, name := range e.net.Nodes.AttributeNames() {
		before := len(e.Terms)
		reason := e.listTermsOf(name)
		if len(e.Terms) == before && reason != nil {
			e.notice(fmt.Sprintf("left out the attribute %s: %v", prose.Quote(name), option.Spelled(reason, e.net.Spell)))
		}
	}
}

// listTermsOf returns what keeps an attribute from describing all the nodes.
func (e *Explanation) listTermsOf(name string) error {
	space := e.net.Graph.Space()
	a, err := e.net.Nodes.Attribute(name)
	if err != nil {
		return err
	}
	for side, function := range covariate.Sides(space.Kind) {
		own := a
		if space.Kind == network.Bipartite {
			own = a.Among(side*space.Rows, max(space.Rows, side*space.Nodes))
		}
		levels, numeric, _ := describe(own)
		if levels > 1 && (numeric || levels <= mostLevels) {
			e.addTerm(function+"("+name+")", name, true)
		}
	}
	levels, numeric, err := describe(a)
	if levels < 2 {
		return err
	}
	if numeric && levels > 2 {
		e.addTerm("absdiff("+name+")", name, false)
	}
	if levels <= space.Nodes/2 && (!numeric || levels <= mostLevels) {
		e.addTerm("same("+name+")", name, false)
	}
	if numeric && space.Kind == network.Undirected {
		e.addTerm("sum("+name+")", name, true)
	}
	return nil
}

func describe(a *netfile.Attribute) (levels int, numeric bool, err error) {
	_, values, err := a.Levels()
	_, notNumbers := a.Numbers()
	return len(values), notNumbers == nil, err
}

func (e *Explanation) addTerm(name, attribute string, activity bool) {
	x, err := covariate.Only(e.net, name)
	if err == nil {
		e.Terms = append(e.Terms, &Term{Name: name, Z: math.NaN(), P: math.NaN(), attribute: attribute, activity: activity, columns: x})
	}
}

// chooseTerms adds the clearest term, fits again, and so on while any matters. Where the degrees
// are unequal, each node has an effect meanwhile, and the terms of activity are set against the degrees instead.
func (e *Explanation) chooseTerms(ctx context.Context, unequal bool) (mixing, activity []string, _ error) {
	e.listTerms()
	for chosen := 0; chosen < min(mostChosen, len(e.Terms)); chosen++ {
		rest := e.Terms[chosen:]
		if err := e.score(ctx, rest, slices.Concat(mixing, activity), unequal); err != nil {
			return nil, nil, err
		}
		slices.SortStableFunc(rest, func(a, b *Term) int { return cmp.Compare(math.Abs(b.Z), math.Abs(a.Z)) })
		best := rest[0]
		best.Matters = best.P <= e.options.Alpha
		switch {
		case !best.Matters:
			return mixing, activity, nil
		case best.activity:
			activity = append(activity, best.Name)
		default:
			mixing = append(mixing, best.Name)
		}
	}
	return mixing, activity, nil
}

// score tests some terms beside those that are chosen.
func (e *Explanation) score(ctx context.Context, terms []*Term, chosen []string, unequal bool) error {
	method := "logistic"
	if unequal {
		method = null.Sociality
	} else if chosen == nil {
		method = "er"
	}
	n, err := e.nullOf(method, null.Options{Terms: chosen})
	if err != nil {
		return err
	}
	fitted, err := verdict.Fit(ctx, e.networkFor(chosen), n, e.options.Seed)
	for _, t := range terms {
		var s statistic.Score
		switch {
		case err != nil: // these terms leave nothing to explain
		case unequal && t.activity:
			s = e.scoreDegrees(t)
		default:
			s = e.scoreEdges(ctx, t, fitted.Fit)
		}
		t.Z, t.P = math.NaN(), math.NaN()
		if len(s.Parts) > 0 && s.Support >= leastSupport {
			t.Z, t.P = max(0, s.Z()), min(1, s.P()*float64(len(e.Terms)))
		}
		if len(s.Parts) == 1 && s.Support >= leastSupport {
			t.Z = s.Parts[0]
		}
	}
	return ctx.Err()
}

func (e *Explanation) scoreEdges(ctx context.Context, t *Term, fit *null.Fit) statistic.Score {
	s, err := statistic.ScoreOf(ctx, e.net.Graph, fit, t.columns)
	if err != nil {
		e.notice(fmt.Sprintf("left out %s: %v", prose.Printable(t.Name), err))
	}
	return s
}

// scoreDegrees asks whether a term of activity goes with the ranks of the degrees. Under the
// null the attribute is dealt out at random, so this holds however unequal the degrees are.
func (e *Explanation) scoreDegrees(t *Term) (s statistic.Score) {
	g, space := e.net.Graph, e.net.Graph.Space()
	first, end, partner := 0, cmp.Or(space.Split(), g.N()), g.N()-1
	if space.Side(g.N()) == 1 && strings.HasPrefix(t.Name, covariate.Sides(space.Kind)[1]) {
		first, end, partner = end, g.N(), 0
	}
	sorted := slices.Sorted(slices.Values(g.Degrees()[first:end]))
	var ranks []float64
	for _, degree := range g.Degrees()[first:end] {
		below, _ := slices.BinarySearch(sorted, degree)
		atMost, _ := slices.BinarySearch(sorted, degree+1)
		ranks = append(ranks, float64(below+atMost))
	}
	basis := [][]float64{slices.Repeat([]float64{1 / math.Sqrt(float64(len(ranks)))}, len(ranks))}
	spread := stat.StdDev(ranks, nil)
	for c := range t.columns.Count() {
		row := make([]float64, g.N())
		t.columns.Row(c, partner, row)
		values := row[first:end]
		size := kernel.Dot(values, values)
		for _, unit := range basis {
			kernel.Axpy(-kernel.Dot(unit, values), unit, values)
		}
		left := kernel.Dot(values, values)
		if left > 1e-9*size && spread > 0 {
			kernel.Affine(values, values, 1/math.Sqrt(left), 0)
			basis, s.Parts = append(basis, values), append(s.Parts, kernel.Dot(values, ranks)/spread)
		}
	}
	s.Support = float64(len(ranks)) / 4
	return s
}
