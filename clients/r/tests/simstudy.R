setwd(tempdir())
design <- list(
  replicates = 50,
  grid = list(n = c(20, 30)),
  truth = list(model = "er", p = 0.3),
  h0 = list(model = "er", p = 0.2),
  tests = "degree"
)
with_keys <- function(...) replace(design, names(list(...)), list(...))
failure <- function(code) tryCatch(code, error = conditionMessage)

# A function, with the globals and packages that it uses, sees the sampled graphs.
library(igraph)
factor <- 2
count <- function(graph) ecount(graph_from_edgelist(graph$edges))
ends <- function(graph, null) factor * count(graph)
own <- list("degree", list(test = ends, name = "ends", draws = 19))
study <- simstudy::run(design, set = list(tests = own))
graphs <- simstudy::sample(design, 50, cell = list(n = 30))
seen <- subset(study$replicates, n == 30 & test == "ends")
stopifnot(
  seen$statistic == 2 * table(graphs$edges$graph), nrow(seen) == 50,
  identical(simstudy::read(study$folder)$summary, study$summary)
)

star <- function(n, leaves) cbind(1, 1 + seq_len(leaves))
drawn <- with_keys(truth = list(model = star, args = list(leaves = 3)))
stopifnot(identical(simstudy::sample(drawn, cell = c(n = 20))$edges$to, 2:4))

near <- with_keys(h0 = list(model = "er", p = 0.28))
n <- simstudy::solve(near, "n", power = 0.8)$n_theory
powers <- simstudy::plan(near, set = list(n = c(n - 1, n)))$theory_power
stopifnot(powers[1] < 0.8, powers[2] >= 0.8)

# Every kind of network gives the same statistic.
karate <- add_vertices(make_graph("Zachary"), 1)
matrix <- as_adjacency_matrix(karate, sparse = FALSE)
for (each in list(
  list(karate), list(matrix), list(matrix > 0), list(as_adjacency_matrix(karate)),
  list(network::network(matrix, directed = FALSE)),
  list(as_data_frame(karate), nodes = data.frame(id = 1:35))
)) {
  verdict <- do.call(simstudy::test, c(each, tests = "degree-variance", draws = 19))
  stopifnot(
    verdict$n == 35, verdict$edges == 78,
    all.equal(verdict$results$statistic, var(degree(karate)) * 34 / 35)
  )
}
data(faux.mesa.high, package = "ergm")
stopifnot(
  simstudy::test(make_ring(9, directed = TRUE), draws = 19)$graph == "directed",
  simstudy::test(make_full_bipartite_graph(3, 4), draws = 19)$graph == "bipartite",
  simstudy::test(list(make_ring(9), karate), draws = 19)$networks$n == c(9, 35),
  simstudy::explain(faux.mesa.high, draws = 19)$terms$term[1] == "same(Grade)"
)

stopifnot(
  grepl("did you mean \"replicates\"", failure(simstudy::run(with_keys(replicate = 3)))),
  grepl("mine went wrong", failure(simstudy::test(karate, tests = \(...) stop("mine went wrong"))))
)

# An interrupt stops the program and its interpreters.
session <- Sys.getpid()
waits <- function(graph, null) {
  writeLines(as.character(Sys.getpid()), "pid")
  tools::pskill(session, tools::SIGINT)
  Sys.sleep(600)
}
stopifnot(
  tryCatch(simstudy::run(with_keys(tests = waits)), interrupt = function(...) TRUE),
  !tools::pskill(as.integer(readLines("pid")), 0)
)
