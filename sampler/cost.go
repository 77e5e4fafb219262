package sampler

import "simstudy/model"

// Cost estimates the time and memory of a job, by fixed formulas. Seconds are
// those of one current x86 core with AVX2.
type Cost struct {
	SetupSeconds float64 // once per cell
	Seconds      float64 // per replicate
	SharedBytes  float64 // held while the cell runs
	WorkerBytes  float64 // held by each worker on the cell
}

// Plus returns the cost of doing both jobs.
func (c Cost) Plus(d Cost) Cost {
	return Cost{
		c.SetupSeconds + d.SetupSeconds, c.Seconds + d.Seconds,
		c.SharedBytes + d.SharedBytes, c.WorkerBytes + d.WorkerBytes,
	}
}

// Minus returns the cost without that of one part.
func (c Cost) Minus(d Cost) Cost {
	return c.Plus(Cost{-d.SetupSeconds, -d.Seconds, -d.SharedBytes, -d.WorkerBytes})
}

// Needs is what a test asks of the sampler and the machine. Costs come from
// fixed formulas, never from timings, so that every machine agrees on them.
type Needs struct {
	Edges bool // degrees are not enough
	Cost
}

// And returns the needs of both tests.
func (n Needs) And(other Needs) Needs { return Needs{n.Edges || other.Edges, n.Plus(other.Cost)} }

// Estimate returns the cost of sampling whole graphs, or their degrees alone.
func Estimate(m model.Model, edges bool) Cost {
	r, n, pairs := routeOf(m), float64(m.N()), model.Dyads(m)
	cost := Cost{SetupSeconds: 20e-6 + 5e-9*n, Seconds: 1e-9 * r.nanoseconds, SharedBytes: r.tableBytes + 40*n}
	if r.tabulated {
		cost.SetupSeconds += 10e-9 * pairs
	}
	edges = edges || m.Form().Reciprocity > 0 || m.Form().Draw != nil || m.Form().Derived != nil
	graphBytes := 0.0
	if edges {
		graphBytes = 2 * 8 * pairs * model.RoughDensity(m)
		if r.dense {
			graphBytes = n * (n + 128) / 8
		}
	}
	cost.WorkerBytes = 128<<10 + 36*n + float64(r.group(m.N(), edges))*(4*n+graphBytes)
	if m.Form().Derived != nil {
		return cost.Plus(Estimate(m.Form().Derived.Base, true))
	}
	return cost
}
