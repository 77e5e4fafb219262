package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// MaxClasses bounds the kinds of vertex in a [Typed] regression, which holds a few numbers for each pair of kinds.
const MaxClasses = 5000

// Typed is a logistic regression of the pairs of any space, in which a pair's
// covariates depend only on the types of its ends. It may also give each vertex an effect.
// Vertices with the same type and degree share that effect, so the work grows with
// the square of the number of such classes, and not of the nodes.
//
// Once its terms are added it is safe for concurrent use.
type Typed struct {
	NodeEffects bool

	space    network.Space
	types    []int32    // of each vertex, those of the first side first
	examples [][2]int32 // two vertices of each type, or one twice
	columns  []typedColumn
	offset   []float64 // types × types, or nil
}

type typedColumn struct {
	values    []float64 // types × types
	low, high float64
}

// NewTyped returns a regression without terms. Each partition labels the vertices, and a
// type is a combination of labels. A nil partition gives every node a type of its own.
func NewTyped(space network.Space, partitions ...[]int32) (*Typed, error) {
	nodeTypes, count := make([]int32, space.Nodes), 1
	for node := range nodeTypes {
		nodeTypes[node] = int32(space.Side(node))
	}
	for _, labels := range partitions {
		for first := 0; first < space.Vertices(); first += space.Nodes {
			nodeTypes, count = refineLabels(nodeTypes, func(node int) int32 {
				if labels == nil {
					return int32(node)
				}
				return labels[first+node]
			})
		}
	}
	t := &Typed{space: space, types: onVertices(space, nodeTypes, count)}
	t.examples = examplesOf(t.types)
	return t, checkClasses(len(t.examples))
}

func checkClasses(count int) error {
	if count > MaxClasses {
		return fmt.Errorf("the covariates and degrees make %d kinds of node, and the limit is %d; put a continuous attribute into a few groups", count, MaxClasses)
	}
	return nil
}

// refineLabels splits groups by a further label, and keeps them in order.
func refineLabels(groups []int32, label func(i int) int32) (refined []int32, count int) {
	key := func(i int) int64 { return int64(groups[i])<<32 | int64(label(i)) }
	numbers := map[int64]int32{}
	for i := range groups {
		numbers[key(i)] = 0
	}
	for number, k := range slices.Sorted(maps.Keys(numbers)) {
		numbers[k] = int32(number)
	}
	refined = make([]int32, len(groups))
	for i := range groups {
		refined[i] = numbers[key(i)]
	}
	return refined, len(numbers)
}

// onVertices gives the receivers of a directed space labels of their own, after the senders'.
func onVertices(space network.Space, labels []int32, count int) []int32 {
	labels = slices.Clip(labels)
	for node := range space.Vertices() - space.Nodes {
		labels = append(labels, labels[node]+int32(count))
	}
	return labels
}

// examplesOf returns the first and the last vertex with each label.
func examplesOf(labels []int32) [][2]int32 {
	examples := make([][2]int32, slices.Max(labels)+1)
	for v, label := range slices.Backward(labels) {
		examples[label][0] = int32(v)
	}
	for v, label := range labels {
		examples[label][1] = int32(v)
	}
	return examples
}

// examplePairs sets pairs to one between group a and each group.
func examplePairs(pairs []network.Edge, examples [][2]int32, a int) {
	for b, ends := range examples {
		pairs[b] = network.Edge{From: examples[a][0], To: ends[1]}
	}
}

// tabulate returns the values of an example of each pair of types.
func (t *Typed) tabulate(fill func(pairs []network.Edge, dst []float64)) []float64 {
	count := len(t.examples)
	values, pairs := make([]float64, count*count), make([]network.Edge, count)
	for a := range count {
		examplePairs(pairs, t.examples, a)
		fill(pairs, values[a*count:][:count])
	}
	return values
}

func (t *Typed) add(fill func(pairs []network.Edge, dst []float64)) {
	values := t.tabulate(fill)
	t.columns = append(t.columns, typedColumn{values, slices.Min(values), slices.Max(values)})
}

// Columns returns the number of terms so far.
func (t *Typed) Columns() int { return len(t.columns) }

// AddIntercept adds a column of ones.
func (t *Typed) AddIntercept() { t.add(func(_ []network.Edge, dst []float64) { kernel.Fill(dst, 1) }) }

// AddCovariates adds columns that depend on the types alone.
func (t *Typed) AddCovariates(x model.Covariates) {
	for c := range x.Count() {
		t.add(func(pairs []network.Edge, dst []float64) { x.Pairs(c, pairs, dst) })
	}
}

// AddBlocks adds an indicator for each pair of blocks that an edge may join. The types must refine the labels.
func (t *Typed) AddBlocks(labels []int32) {
	sideOf := map[int32]int{}
	for _, ends := range t.examples {
		sideOf[labels[ends[0]]] = t.space.Side(int(ends[0]))
	}
	blocks := slices.Sorted(maps.Keys(sideOf))
	for k, low := range blocks {
		for _, high := range blocks[k:] {
			if t.space.Kind != network.Undirected && sideOf[low] == sideOf[high] {
				continue
			}
			t.add(func(pairs []network.Edge, dst []float64) {
				for k, e := range pairs {
					dst[k] = kernel.Indicator(min(labels[e.From], labels[e.To]) == low && max(labels[e.From], labels[e.To]) == high)
				}
			})
		}
	}
}

// SetOffset adds log odds whose coefficient is 1.
func (t *Typed) SetOffset(x model.Covariates) {
	t.offset = t.tabulate(func(pairs []network.Edge, dst []float64) { x.Pairs(0, pairs, dst) })
}

// row returns the part of a matrix over the types that belongs to type a.
func (t *Typed) row(matrix []float64, a int32) []float64 {
	return matrix[int(a)*len(t.examples):][:len(t.examples)]
}

// classes are groups of vertices that share a type and an effect, in order of type.
type classes struct {
	space    network.Space
	labels   []int32 // of each vertex
	examples [][2]int32
	types    []int32
	sizes    []float64
	degrees  []float64 // in all
	split    int       // the first class of the second side
}

// classify groups the vertices by type and, with node effects, by degree. If
// that would make more than most, and most is not 0, it merges high degrees that are close.
func (t *Typed) classify(g *network.Graph, most int) (*classes, error) {
	labels := t.types
	for ratio := 1.0; t.NodeEffects; ratio = 1.02 * ratio * ratio {
		labels = t.splitByDegree(g, ratio)
		if most == 0 || int(slices.Max(labels)) < max(most, 4*len(t.examples)) || ratio > 2 {
			break
		}
	}
	return t.newClasses(g, labels)
}

// splitByDegree takes degrees as one if they lie within a ratio.
func (t *Typed) splitByDegree(g *network.Graph, ratio float64) []int32 {
	bins := make([]int32, slices.Max(g.Degrees())+1)
	for degree, start := 1, 0; degree < len(bins); degree++ {
		if float64(degree) > ratio*float64(start) {
			start = degree
		}
		bins[degree] = int32(start)
	}
	labels, count := t.types[:t.space.Nodes], 0
	for degrees := range slices.Chunk(g.Degrees(), t.space.Nodes) {
		labels, count = refineLabels(labels, func(node int) int32 { return bins[degrees[node]] })
	}
	return onVertices(t.space, labels, count)
}

func (t *Typed) newClasses(g *network.Graph, labels []int32) (*classes, error) {
	c := &classes{space: t.space, labels: labels, examples: examplesOf(labels)}
	c.sizes, c.degrees = make([]float64, len(c.examples)), make([]float64, len(c.examples))
	for v, class := range labels {
		c.sizes[class]++
		c.degrees[class] += float64(g.Degrees()[v])
	}
	for _, ends := range c.examples {
		c.types = append(c.types, t.types[ends[0]])
	}
	c.split, _ = slices.BinarySearchFunc(c.examples, 1, func(ends [2]int32, side int) int { return cmp.Compare(t.space.Side(int(ends[0])), side) })
	return c, checkClasses(len(c.sizes))
}

// countPairs sets dst to the number of ordered pairs from class a to each class.
func (c *classes) countPairs(a int, dst []float64) {
	kernel.Affine(dst, c.sizes, c.sizes[a], 0)
	switch {
	case c.space.Kind == network.Undirected:
		dst[a] -= c.sizes[a]
	case a < c.split:
		clear(dst[:c.split])
	default:
		clear(dst[c.split:])
	}
	if c.space.Kind == network.Directed {
		dst[(a+c.split)%len(dst)] -= c.sizes[a]
	}
}
