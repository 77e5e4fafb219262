package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"simstudy/formula"
	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/internal/memo"
	"simstudy/stream"
)

// Latent is the latent space model: each node draws a point, and a pair's probability is
// a function of its two points, capped at 1. It includes the random geometric graph of Gilbert (1961),
// the distance model of Hoff, Raftery and Handcock (2002), and the random dot product graph.
//
// A draw takes about O(n + edges) time if the kernel falls with distance in up to three dimensions.
type Latent struct {
	Dim       int
	Positions string // one of [Positions]
	// Kernel takes the straight-line distance as u, and the dot product as v. If it is
	// nil, the nodes within the distance that gives the Density are linked.
	Kernel *formula.Func
	Adjust
}

// Positions names the laws of the points: uniform in the unit cube, in the same with opposite faces joined,
// or on the unit sphere with Dim dimensions on its surface; or standard normal.
var Positions = []string{cube, torus, sphere, normal}

const cube, torus, sphere, normal = "cube", "torus", "sphere", "normal"

const maxDim = 16

// New returns the model on n nodes.
func (m Latent) New(n int) (_ Model, err error) {
	if err := cmp.Or(m.checkUndirected("latent", n), m.checkDrawn(), m.checkSpace()); err != nil {
		return nil, err
	}
	if m.Kernel == nil {
		if m.Kernel, err = m.thresholdKernel(); err != nil {
			return nil, err
		}
		m.Density = nil
	}
	values, shares := m.law()
	k := slices.IndexFunc(values, func(value float64) bool { return !(value >= 0) })
	if k >= 0 {
		return nil, paramError("kernel", "it takes the value %.4g, and must be at least 0; max(0, …) would make it so", values[k])
	}
	s, err := m.applyCapped(values, shares)
	if err != nil {
		return nil, err
	}
	form := Form{Trusted: true}
	for axis := range m.coordinates() {
		form.Traits = append(form.Traits, fmt.Sprint("x", axis+1))
	}
	plan := m.planGrids(n, s.factor)
	form.Draw = func(ctx context.Context, random *rand.Rand, sample *Sample) error {
		d := newDealer(random)
		sample.Traits = m.drawPoints(d, n, sample.Traits)
		return plan.link(ctx, d, sample)
	}
	key := m.key("latent", n, fmt.Sprintf("dim=%d positions=%s kernel=%s", m.Dim, m.Positions, m.Kernel.Key()))
	return &plain{n: n, key: key, density: s.density, form: form}, nil
}

func (m Latent) checkSpace() error {
	switch {
	case m.Dim < 1 || m.Dim > maxDim:
		return paramError("dim", "%d is not from 1 to %d", m.Dim, maxDim)
	case !slices.Contains(Positions, m.Positions):
		return paramError("positions", "%q is not one of %v", m.Positions, Positions)
	case m.Kernel == nil && m.Density == nil:
		return paramError("kernel", "it is missing; give one such as d < 0.1, or a mean_degree")
	}
	return nil
}

func (m Latent) coordinates() int { return m.Dim + kernel.Bit(m.Positions == sphere) }

// drawPoints returns the points, one after another, in the memory of dst.
func (m Latent) drawPoints(d *dealer, n int, dst []float64) []float64 {
	size := n * m.coordinates()
	dst = slices.Grow(dst[:0], size)[:size]
	if m.Positions == cube || m.Positions == torus {
		d.fill(dst)
		return dst
	}
	d.fillNormal(dst)
	for at := 0; at < size && m.Positions == sphere; at += m.coordinates() {
		point := dst[at:][:m.coordinates()]
		kernel.Affine(point, point, 1/math.Sqrt(kernel.Dot(point, point)), 0)
	}
	return dst
}

// measure returns the distance between two points, and their dot product.
func measure(x, y []float64, wrap bool) (distance, dot float64) {
	squares := 0.0
	for axis, a := range x {
		gap := math.Abs(a - y[axis])
		if wrap {
			gap = 0.5 - math.Abs(gap-0.5)
		}
		squares, dot = squares+float64(gap*gap), dot+float64(a*y[axis])
	}
	return math.Sqrt(squares), dot
}

// law returns the kernel's values with their shares of the pairs.
func (m Latent) law() (values, shares []float64) {
	l := m.pairLaw(m.Kernel.UsesV())
	values = make([]float64, len(l.shares))
	m.Kernel.Eval(values, l.distances, l.dots)
	return values, l.shares
}

func (m Latent) thresholdKernel() (*formula.Func, error) {
	l, within, radius := m.pairLaw(false), 0.0, 0.0
	for k := 0; k < len(l.shares) && within < *m.Density; k++ {
		within, radius = within+l.shares[k], l.distances[k]
	}
	return formula.ParseFunc(fmt.Sprint("u < ", decimal.Significant(radius, 5)))
}

// A pointLaw is distances and dot products, with their shares of the pairs.
type pointLaw struct{ distances, dots, shares []float64 }

var pointLaws memo.Cache[pointLaw]

// pairLaw integrates over rising distances or, if the dot products matter too, takes a fixed sample of pairs.
func (m Latent) pairLaw(dots bool) pointLaw {
	l, _ := pointLaws.Get(context.Background(), fmt.Sprint(m.Positions, m.Dim, dots), func() (pointLaw, error) {
		if dots {
			return m.sampledPairs(), nil
		}
		return m.distanceLaw(), nil
	})
	return l
}

func (m Latent) sampledPairs() (l pointLaw) {
	const pairs = 1 << 19
	size, points := m.coordinates(), m.drawPoints(newDealer(stream.Key{}.Rand()), pairs+1, nil)
	for k := range pairs {
		distance, dot := measure(points[k*size:][:size], points[(k+1)*size:], m.Positions == torus)
		l.distances, l.dots, l.shares = append(l.distances, distance), append(l.dots, dot), append(l.shares, 1.0/pairs)
	}
	return l
}

// diameter returns the largest distance, or one that normal points all but never exceed.
func (m Latent) diameter() float64 {
	root := math.Sqrt(float64(m.Dim))
	return map[string]float64{cube: root, torus: root / 2, sphere: 2, normal: 12 + 2*root}[m.Positions]
}

// distanceLaw steps by a fixed ratio, so that the short distances of a sparse graph are as accurate as any.
func (m Latent) distanceLaw() (l pointLaw) {
	const steps, shortest = 40_000, 1e-8
	dim, density := float64(m.Dim), m.radialDensity()
	longest := m.diameter()
	if m.Positions == sphere {
		longest = math.Pi // as an angle
	}
	width := -math.Log(shortest) / steps
	for k := range steps {
		r := longest * shortest * math.Exp((float64(k)+0.5)*width)
		share := math.Pow(r, dim) * density(r) * width
		if m.Positions == sphere {
			r = 2 * math.Sin(r/2)
		}
		l.distances, l.shares = append(l.distances, r), append(l.shares, share)
	}
	return l
}

// radialDensity returns the density of a distance r, or of the angle on a sphere, over r^(Dim − 1).
func (m Latent) radialDensity() func(r float64) float64 {
	dim := float64(m.Dim)
	surface := func(dim float64) float64 { return 2 * math.Pow(math.Pi, dim/2) / math.Gamma(dim/2) }
	switch m.Positions {
	case sphere:
		return func(angle float64) float64 {
			return surface(dim) / surface(dim+1) * math.Pow(math.Sin(angle)/angle, dim-1)
		}
	case normal:
		return func(r float64) float64 { return surface(dim) * math.Exp(-r*r/4) / math.Pow(4*math.Pi, dim/2) }
	}
	// The gap between two points has a density in the cube, which is averaged over directions.
	const knots, count = 512, 8192
	directions := Latent{Dim: m.Dim - 1, Positions: sphere}.drawPoints(newDealer(stream.Key{}.Rand()), count, nil)
	means := make([]float64, knots+2)
	for k := range knots {
		r := m.diameter() * float64(k) / knots
		for direction := range slices.Chunk(directions, m.Dim) {
			density := 1.0
			for _, x := range direction {
				if m.Positions == cube {
					density *= max(0, 1-r*math.Abs(x))
				} else {
					density *= kernel.Indicator(r*math.Abs(x) <= 0.5)
				}
			}
			means[k] += density / count
		}
	}
	return func(r float64) float64 {
		knot, part := math.Modf(r / m.diameter() * knots)
		return surface(dim) * ((1-part)*means[int(knot)] + part*means[int(knot)+1])
	}
}
