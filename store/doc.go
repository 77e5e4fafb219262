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
	designFile    = "design.yaml"
	dataFolder    = "data"         // copies of the files that the design names
	workFolder    = "work"         // checkpoints, and the marks of running processes
	earlierFolder = "work/earlier" // the outputs of earlier designs
)
