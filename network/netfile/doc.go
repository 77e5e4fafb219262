// Package netfile reads and writes the files that describe a network: its edges,
// its nodes and their attributes, and covariates of its pairs.
//
// Formats and dialects are told from the content. What was assumed or left out
// comes back as notices, and a file with two plausible readings is refused with
// the way to choose. Errors name the file and the line.
package netfile
