# Times what R's packages do of one job: libraries.R JOB N EDGES.csv. It prints a line of JSON.
arguments <- commandArgs(TRUE)
n <- as.integer(arguments[2])
edges <- as.matrix(read.csv(arguments[3], header = FALSE)) + 1
set.seed(1)

seconds <- function(code) sum(system.time(code)[1:2])

# One draw of gof(), without its set-up.
gof <- function() {
  net <- network::network.initialize(n, directed = FALSE)
  net <- network::add.edges(net, edges[, 1], edges[, 2])
  fit <- suppressMessages(ergm::ergm(net ~ edges))
  draws <- function(count) seconds(ergm::gof(fit, control = ergm::control.gof.ergm(nsim = count)))
  draws(2)
  list("ergm", (draws(102) - draws(2)) / 100)
}

# One draw with the fewest trades that leave, within 1% of the edges, no more of them in place than many trades do.
curveball <- function() {
  start <- unclass(table(edges[, 1], edges[, 2]))
  after <- function(trades, count = 1) simulate(vegan::nullmodel(start, "curveball"), count, thin = trades)
  kept <- function(trades) mean(replicate(5, sum(after(trades)[, , 1] * start))) / nrow(edges)
  limit <- kept(200 * nrow(start))
  trades <- nrow(start) %/% 2
  while (kept(trades) > limit + 0.01) trades <- ceiling(1.25 * trades)
  list("vegan", seconds(after(trades, 50)) / 50)
}

result <- match.fun(arguments[1])()
cat(sprintf("{\"peer\": \"%s\", \"cpu_s\": %g}\n", result[[1]], result[[2]]))
