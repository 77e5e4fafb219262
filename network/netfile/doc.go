// Package netfile reads and writes the files that describe a network: its edges,
// its nodes and their attributes, and covariates of its pairs.
//
// Formats and dialects are told from the content. A table is read unasked only if
// one reading is plainly right, and is otherwise refused with the options that
// choose. What was merged or left out comes back as notices. Errors name the file
// and the line, and carry any options as an [simstudy/option.Error].
package netfile
