// Package store keeps a study in a folder: its checkpoints, and its tables in
// Parquet, Arrow and CSV.
//
// A [Folder] is the [power.Archive] of a run that must survive interruption.
// [Read] gives the tables of a finished one.
package store

// The entries of a study's folder, beside its tables.
const (
	manifestFile  = "simstudy.json" // the plan; marks the folder as simstudy's
	lockFile      = ".simstudy-lock"
	writtenFile   = ".simstudy-written" // the list that [Outputs] keeps
	summaryFile   = summaryTable + ".parquet"
	pageFile      = "report.html"
	figuresFolder = "figures"
	drawnFile     = "figures/.drawn" // the names of the figures
	indexFile     = "index.html"     // beside the folder
	designFile    = "design.yaml"
	dataFolder    = "data"         // copies of the files that the design names
	workFolder    = "work"         // checkpoints, and the marks of running processes
	earlierFolder = "work/earlier" // the outputs of earlier designs
)
