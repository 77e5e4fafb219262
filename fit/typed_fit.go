package fit

import (
	"context"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Never is the log odds that stand for a probability of 0.
const Never = -30

// TypedFit is the maximum-likelihood fit of a [Typed] regression.
type TypedFit struct {
	// Classes has the probabilities between the classes of vertices.
	Classes *model.Blocks
	Effects []float64 // of each class, if there are any; [Never] for those without edges
	// Coef and SE are as in [LogisticFit]. A column that the effects explain is left out too.
	Coef, SE []float64
	// Variance is that of the number of edges. It is 0 if the fit predicts every pair.
	Variance float64
}

// typedNewton is the state of Newton's method.
type typedNewton struct {
	*information
	*TypedFit
	unseen []int // the columns that are 0 on every edge, and positive elsewhere

	logOdds, allowed []float64 // from the type of the latest class to each type
	linked           []float64 // by class, 0 if its effect is −∞, and else 1
}

// Fit fits a graph. With mostClasses other than 0, close degrees may share an effect, and are then matched only in sum.
func (t *Typed) Fit(ctx context.Context, g *network.Graph, mostClasses int) (*TypedFit, error) {
	const mostSteps = 200
	c, err := t.classify(g, mostClasses)
	if err != nil {
		return nil, err
	}
	n := t.startNewton(g, c)
	reach, previous := 1.5, math.Inf(1)
	for step := range mostSteps {
		if err := n.measure(ctx, n.probabilities); err != nil {
			return nil, err
		}
		if step == 0 {
			n.markExplained()
		}
		effects, coef, length := n.findStep()
		// Towards an infinite estimate the steps shorten slowly, and the probabilities have settled.
		if length < 1e-14 || length < 1e-7 && length > previous/10 {
			n.finish()
			return n.TypedFit, nil
		}
		if length > previous {
			reach = max(reach/2, 0.25)
		}
		share := min(1, reach/n.largestChange(effects, coef))
		kernel.Axpy(share, effects, n.Effects)
		kernel.Axpy(share, coef, n.Coef)
		previous = length
	}
	return nil, ErrNotConverged
}

func (t *Typed) startNewton(g *network.Graph, c *classes) *typedNewton {
	count := len(c.sizes)
	n := &typedNewton{
		information: t.newInformation(g, c),
		TypedFit:    &TypedFit{Classes: model.NewBlocks(c.labels, count), Coef: make([]float64, len(t.columns)), SE: make([]float64, len(t.columns))},
		logOdds:     make([]float64, len(t.examples)), allowed: make([]float64, len(t.examples)), linked: slices.Repeat([]float64{1}, count),
	}
	for k, column := range t.columns {
		if n.observed[k] == 0 && column.low == 0 && column.high > 0 {
			n.unseen = append(n.unseen, k)
		}
	}
	level := kernel.LogOf(g.Density())
	if t.offset != nil {
		level -= kernel.Sum(t.offset) / float64(len(t.offset))
	}
	if !t.NodeEffects {
		if len(t.columns) > 0 && t.columns[0].low == 1 && t.columns[0].high == 1 {
			n.Coef[0] = level
		}
		return n
	}
	n.Effects = make([]float64, count)
	for a, degrees := range c.degrees {
		n.countPairs(a, n.pairs)
		n.linked[a] = kernel.Indicator(degrees > 0)
		n.Effects[a] = max(Never, kernel.LogOf(degrees/kernel.Sum(n.pairs)/g.Density())+level/2)
	}
	return n
}

// probabilities fills in those of class a. The classes come in order.
func (n *typedNewton) probabilities(a int) []float64 {
	types, row := n.classes.types, n.Classes.Probs[a]
	if a == 0 || types[a] != types[a-1] {
		n.startType(types[a])
	}
	for b, kind := range types {
		row[b] = n.logOdds[kind]
	}
	if n.NodeEffects {
		kernel.Axpy(1, n.Effects, row)
		kernel.Affine(row, row, 1, n.Effects[a])
	}
	kernel.Logistic(row, row)
	n.countPairs(a, n.pairs)
	for b, kind := range types {
		row[b] *= n.allowed[kind] * n.linked[a] * n.linked[b] * min(1, n.pairs[b])
	}
	return row
}

func (n *typedNewton) startType(kind int32) {
	clear(n.logOdds)
	if n.offset != nil {
		copy(n.logOdds, n.row(n.offset, kind))
	}
	for k, column := range n.columns {
		kernel.Axpy(n.Coef[k], n.row(column.values, kind), n.logOdds)
	}
	kernel.Fill(n.allowed, 1)
	for _, k := range n.unseen {
		for other, value := range n.row(n.columns[k].values, kind) {
			n.allowed[other] *= kernel.Indicator(value == 0)
		}
	}
}

// findStep returns Newton's step, and its squared length in standard errors.
func (n *typedNewton) findStep() (effects, coef []float64, length float64) {
	coef = n.whitenedScore()
	length = kernel.Dot(coef, coef)
	solveUpper(n.factor, coef)
	if !n.NodeEffects {
		return nil, coef, length
	}
	effects = n.solved[len(coef)]
	length += kernel.Dot(effects, n.cross[len(coef)])
	for k, change := range coef {
		kernel.Axpy(-change, n.solved[k], effects)
	}
	return effects, coef, length
}

// largestChange returns the most that one parameter of a step adds to any log odds.
func (n *typedNewton) largestChange(effects, coef []float64) (largest float64) {
	for _, change := range effects {
		largest = max(largest, math.Abs(change))
	}
	for k, change := range coef {
		largest = max(largest, math.Abs(change)*n.columns[k].spread())
	}
	return largest
}

// spread returns the range of a column, or its value if it has only one.
func (c typedColumn) spread() float64 {
	if c.low == c.high {
		return math.Abs(c.high)
	}
	return c.high - c.low
}

func (n *typedNewton) markExplained() {
	for k, row := range n.factor {
		if row[k] == 0 {
			n.SE[k] = math.NaN()
		}
	}
}

// finish sets the standard errors, and makes the probabilities exactly symmetric.
func (n *typedNewton) finish() {
	const vast = 100 // in log odds
	for k, column := range n.columns {
		unit := make([]float64, len(n.columns))
		unit[k] = 1
		solveLower(n.factor, unit)
		se := math.Sqrt(kernel.Dot(unit, unit))
		switch {
		case slices.Contains(n.unseen, k):
			n.Coef[k], n.SE[k] = Never/column.high, math.Inf(1)
		case math.IsNaN(n.SE[k]):
		case n.factor[k][k] == 0 || se*column.spread() > vast:
			n.SE[k] = math.Inf(1)
		default:
			n.SE[k] = se
		}
	}
	for a, row := range n.Classes.Probs {
		n.countPairs(a, n.pairs)
		for b, p := range row[:a+1] {
			n.Classes.Probs[b][a] = p
			n.Variance += n.pairs[b] * p * (1 - p) / float64(1+kernel.Bit(a == b))
		}
	}
}

// Score tests the columns from first on, where p is a fit of the others. The types
// must decide p. It returns each independent part of their score, in standard
// errors, and the least variance that one of these columns has on its own pairs.
func (t *Typed) Score(ctx context.Context, g *network.Graph, p model.Probabilities, first int) (z []float64, support float64, err error) {
	c, err := t.newClasses(g, t.types)
	if err != nil {
		return nil, 0, err
	}
	in := t.newInformation(g, c)
	pairs, row := make([]network.Edge, len(c.sizes)), make([]float64, len(c.sizes))
	supports := make([]float64, len(t.columns)-first)
	err = in.measure(ctx, func(a int) []float64 {
		examplePairs(pairs, c.examples, a)
		p.Pairs(pairs, row)
		c.countPairs(a, in.pairs)
		for k, column := range t.columns[first:] {
			for b, value := range t.row(column.values, int32(a)) {
				supports[k] += kernel.Indicator(value != 0) * in.pairs[b] * row[b] * (1 - row[b]) / 2
			}
		}
		return row
	})
	support = math.Inf(1)
	for k, part := range in.whitenedScore()[first:] {
		if in.factor[first+k][first+k] > 0 {
			z, support = append(z, part), min(support, supports[k])
		}
	}
	return z, support, err
}
