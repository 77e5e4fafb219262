package gof

// Options choose and tune one of the built-in tests. Zero values are the defaults.
type Options struct {
	Test        string // one of [Names]
	Name        string // replaces the test's own name in its rows
	Tail        Tail
	Fit         Fit
	Calibration string   // one of [Calibrations]
	Draws       int      // graphs simulated for a calibration
	Motifs      []string // for motif and subgraph-density
	Parts       bool     // for subgraph-density
}

// Fit says how h0 is estimated from each graph.
type Fit struct {
	Method string // one of [FitMethods]
	// MinBlocks and MaxBlocks bound the number of blocks, which ICL chooses
	// when they differ. By default it is that of h0.
	MinBlocks, MaxBlocks int
}
