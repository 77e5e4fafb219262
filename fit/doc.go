// Package fit estimates a random graph model from one graph: a logistic
// regression on pair covariates, or a stochastic block model.
//
// Every node takes part, isolated or not. A fit that draws random numbers takes
// a stream key, and is a function of the graph and that key alone.
package fit
