# Two measures of hubs, for {test: script, file: hubs.R}.
statistic <- function(graph, null) {
  degrees <- graph$degrees
  c(largest = max(degrees), spread = sqrt(mean((degrees - mean(degrees))^2)))
}
