write_table <- function(frame) {
  path <- new_path("table.csv")
  old <- options(scipen = 100)
  on.exit(options(old))
  utils::write.csv(frame, path, row.names = FALSE, na = "", fileEncoding = "UTF-8")
  path
}

is_directed <- function(x) {
  inherits(x, "igraph") && igraph::is_directed(x) ||
    inherits(x, "network") && network::is.directed(x)
}

# Returns the path of a file that holds a network.
write_network <- function(x) {
  if (is.data.frame(x)) return(write_table(x))
  if (is.character(x) && !is.matrix(x)) return(normalizePath(x, mustWork = FALSE))
  path <- new_path("network")
  if (inherits(x, "igraph")) {
    nodes <- igraph::vertex_attr(x)
    edges <- igraph::as_edgelist(x, names = FALSE)
    write_graphml(path, igraph::vcount(x), nodes[["name"]], nodes, edges, is_directed(x))
  } else if (inherits(x, "network")) {
    write_statnet(path, x)
  } else if (inherits(x, "sparseMatrix")) {
    Matrix::writeMM(x, path)
  } else {
    x <- as.matrix(x)
    if (is.logical(x)) x <- x + 0
    named <- !is.null(rownames(x))
    utils::write.table(
      x, path, sep = ",", qmethod = "double", fileEncoding = "UTF-8",
      row.names = named, col.names = if (named) NA else !is.null(colnames(x))
    )
  }
  path
}

write_statnet <- function(path, x) {
  if (network::network.naedgecount(x) > 0) {
    stop("the network has missing ties; decide what they are first", call. = FALSE)
  }
  n <- network::network.size(x)
  kept <- setdiff(network::list.vertex.attributes(x), c("na", "vertex.names"))
  nodes <- sapply(kept, network::get.vertex.attribute, x = x, simplify = FALSE)
  if (network::is.bipartite(x)) {
    nodes$bipartite <- as.integer(seq_len(n) > network::get.network.attribute(x, "bipartite"))
  }
  ids <- network::network.vertex.names(x)
  write_graphml(path, n, ids, nodes, network::as.edgelist(x), is_directed(x))
}

escape <- function(values) {
  text <- enc2utf8(as.character(values))
  for (sign in c("&", "<", "\"")) text <- gsub(sign, sprintf("&#%d;", utf8ToInt(sign)), text)
  text
}

# GraphML keeps attributes and isolated nodes.
write_graphml <- function(path, n, ids, nodes, edges, directed) {
  ids <- escape(if (length(unique(ids)) == n) ids else seq_len(n))
  nodes <- Filter(function(values) is.atomic(values) && length(values) == n, nodes)
  nodes$name <- NULL
  keys <- escape(names(nodes))
  data <- Map(nodes, keys, f = function(values, key) {
    ifelse(is.na(values), "", sprintf("<data key=\"%s\">%s</data>", key, escape(values)))
  })
  writeLines(useBytes = TRUE, con = path, c(
    "<graphml>",
    sprintf("<key id=\"%s\" for=\"node\" attr.name=\"%s\"/>", keys, keys),
    sprintf("<graph edgedefault=\"%s\">", if (directed) "directed" else "undirected"),
    sprintf("<node id=\"%s\">%s</node>", ids, do.call(paste0, c(list(""), unname(data)))),
    sprintf("<edge source=\"%s\" target=\"%s\"/>", ids[edges[, 1]], ids[edges[, 2]]),
    "</graph></graphml>"
  ))
}
