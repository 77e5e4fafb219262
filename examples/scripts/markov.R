# A Markov graph from the package ergm, for {model: script, file: markov.R}.
draw <- function(n, edges, triangle, twostar) {
  drawn <- ergm::simulate_formula(
    network::network.initialize(n, directed = FALSE) ~ edges + triangle + kstar(2),
    coef = c(edges, triangle, twostar),
    control = ergm::control.simulate.formula(MCMC.burnin = 20 * n^2)
  )
  network::as.edgelist(drawn)
}
