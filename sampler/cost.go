package sampler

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
