# A study of the largest degree as a plain loop: loop.R N P. It prints its time as JSON.
n <- as.integer(commandArgs(TRUE)[1])
p <- as.double(commandArgs(TRUE)[2])
upper <- upper.tri(diag(n))
taken <- system.time(for (replicate in 1:50) {
  a <- matrix(0, n, n)
  a[upper] <- runif(choose(n, 2)) < p
  max(rowSums(a) + colSums(a))
})
cat(sprintf("{\"peer\": \"R\", \"cpu_s\": %g}\n", sum(taken[1:2]) / 50))
