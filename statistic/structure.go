package statistic

import (
	"context"
	"errors"
	"math"

	"simstudy/internal/distance"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// structure has what ergm's gof() shows: raw counts, and whole distributions. A
// distribution's statistic is only a summary of it, and its p-value is that of the whole curve.
type structure struct{ kind network.Kind }

func newStructure(o Options) (Statistic, error) {
	if o.Tail != NoTail {
		return nil, errors.New("structure always looks at both sides; leave out tail")
	}
	return structure{o.Graph}, nil
}

// A feature is one row of structure.
type feature struct {
	name    string
	degrees bool // it depends on nothing else
	of      func(m *measurer) Value
}

var (
	assortativity = feature{name: "assortativity", of: (*measurer).assortativity}
	distances     = feature{name: "distances", of: (*measurer).distances}
	partners      = feature{name: "shared-partners", of: func(m *measurer) Value { return curveOf(m.partners, mean) }}

	features = map[network.Kind][]feature{
		network.Undirected: {
			{name: "triangles", of: func(m *measurer) Value { return Raw(total(m.partners) / 3) }},
			assortativity, degreesOf("degrees", 0), partners, distances,
		},
		network.Directed: {
			{name: "mutual", of: func(m *measurer) Value { return Raw(float64(m.graph.Mutual())) }},
			{name: "triangles", of: func(m *measurer) Value { return Raw(total(m.partners)) }},
			assortativity, degreesOf("out-degrees", 0), degreesOf("in-degrees", 1), partners, distances,
		},
		network.Bipartite: {
			{name: "four-cycles", of: (*measurer).fourCycles},
			assortativity, degreesOf("row-degrees", 0), degreesOf("column-degrees", 1), partners, distances,
		},
	}
)

func (t structure) Describe() Description {
	d := Description{Name: "structure", Key: "structure/1 " + t.kind.String(), Lawless: true}
	for _, f := range features[t.kind] {
		d.Rows = append(d.Rows, f.name)
	}
	return d
}

func (structure) Check(c *Case) (sampler.Needs, error) {
	n, edges := c.Size()
	seconds, bytes := motif.Cost([]motif.Motif{motif.Triangle}, c.H0.N(), 2*edges/(n*n), 1)
	searches := math.Ceil(float64(distance.Sources(c.H0.N())) / 512)
	levels := 2 + math.Log(n)/math.Log(max(1.5, 2*edges/n))
	cost := sampler.Cost{Seconds: seconds + 1e-9*searches*levels*(6*edges+12*n)*min(4, 1+n/20_000), WorkerBytes: bytes + 150*n}
	return sampler.Needs{Edges: true, Cost: cost}, nil
}

// FixedByNull is the reason why a row that the null's draws all share is undefined.
const FixedByNull = "the null fixes it"

func (t structure) Prepare(_ context.Context, c *Case) (*Prepared, error) {
	p := new(Prepared)
	for range features[t.kind] {
		p.Theory = append(p.Theory, byDraws(Both))
	}
	p.NewEvaluator = func() Evaluator {
		m := &measurer{counter: motif.NewCounter(motif.FourCycle)}
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
			if err := m.measure(ctx, d.Graph); err != nil {
				return err
			}
			for row, f := range features[t.kind] {
				values[row] = Undefined(FixedByNull)
				if !f.degrees || !c.Null.FixesDegrees {
					values[row] = f.of(m)
				}
			}
			return nil
		})
	}
	return p, nil
}

// byDraws returns the theory of a row of which nothing is known.
func byDraws(tail Tail) Theory {
	return Theory{Null: Unknown(), Truth: Unknown(), Tail: tail, ByDraws: true}
}

// A measurer holds the costly counts of one graph.
type measurer struct {
	counter  *motif.Counter
	searcher distance.Counter

	graph           *network.Graph
	partners, pairs []float64 // how many have each number of shared partners, and each distance
}

func (m *measurer) measure(ctx context.Context, g *network.Graph) (err error) {
	m.graph = g
	if m.partners, err = m.counter.SharedPartners(ctx, g); err != nil {
		return err
	}
	m.pairs, err = m.searcher.Count(ctx, g)
	return err
}

// fourCycles takes two of the shared partners of a pair of rows.
func (m *measurer) fourCycles() Value {
	cycles := 0.0
	for shared, count := range m.partners {
		cycles += count * float64(shared*(shared-1)/2)
	}
	return Raw(cycles)
}

// assortativity is the correlation of the degrees at the two ends of an edge.
func (m *measurer) assortativity() Value {
	var from, to, fromSquares, toSquares, products float64
	degrees, edges := m.graph.Degrees(), float64(m.graph.EdgeCount())
	for _, e := range m.graph.Edges() {
		a, b := float64(degrees[min(e.From, e.To)]), float64(degrees[max(e.From, e.To)])
		from, to, fromSquares, toSquares, products = from+a, to+b, fromSquares+a*a, toSquares+b*b, products+a*b
	}
	if m.graph.Space().Kind == network.Undirected {
		from, fromSquares = (from+to)/2, (fromSquares+toSquares)/2
		to, toSquares = from, fromSquares
	}
	variances := (edges*fromSquares - from*from) * (edges*toSquares - to*to)
	if !(variances > 0) {
		return Undefined("the degrees at one end of the edges are all alike")
	}
	return Raw((edges*products - from*to) / math.Sqrt(variances))
}

// distances counts unordered pairs, unless the graph is directed.
func (m *measurer) distances() Value {
	for k := 0; k < len(m.pairs) && m.graph.Space().Kind != network.Directed; k++ {
		m.pairs[k] /= 2
	}
	return curveOf(m.pairs, func(counts []float64) float64 { return mean(append([]float64{0}, counts[1:]...)) })
}

func degreesOf(name string, side int) feature {
	return feature{name, true, func(m *measurer) Value {
		var counts []float64
		space := m.graph.Space()
		for v, degree := range m.graph.Degrees() {
			if space.Side(v) == side {
				counts = append(counts, make([]float64, max(0, int(degree)+1-len(counts)))...)
				counts[degree]++
			}
		}
		return curveOf(counts, standardDeviation)
	}}
}

// moment returns the sum of the counts times a power of their index.
func moment(counts []float64, power float64) (sum float64) {
	for k, count := range counts {
		sum += count * math.Pow(float64(k), power)
	}
	return sum
}

func total(counts []float64) float64 { return moment(counts, 1) }

func mean(counts []float64) float64 { return total(counts) / max(1, moment(counts, 0)) }

func standardDeviation(counts []float64) float64 {
	return math.Sqrt(max(0, moment(counts, 2)/moment(counts, 0)-mean(counts)*mean(counts)))
}

// A curve has a cell for each value below exactCells, and then so many for each doubling.
const exactCells, cellsPerDoubling = 128, 32

func curveOf(counts []float64, summary func([]float64) float64) Value {
	v := Raw(summary(counts))
	v.Curve = []float64{}
	for value, count := range counts {
		if float64(value) >= CellStart(len(v.Curve)) {
			v.Curve = append(v.Curve, 0)
		}
		v.Curve[len(v.Curve)-1] += count
	}
	return v
}

// CellStart returns the least value that a cell of a [Value.Curve] of structure counts.
func CellStart(cell int) float64 {
	if cell < exactCells {
		return float64(cell)
	}
	return math.Ceil(exactCells * math.Exp2(float64(cell-exactCells)/cellsPerDoubling))
}
