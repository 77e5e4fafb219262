# Loads a user's script, and answers requests. message.go gives their layout.
# The connection `input` is already open.
requests <- get("input")

read <- function(what, count, size) {
  values <- readBin(requests, what, count, size = size, endian = "little")
  if (length(values) < count) quit(save = "no")
  values
}

read_text <- function() {
  text <- rawToChar(read("raw", read("integer", 1, 4), 1))
  Encoding(text) <- "UTF-8"
  text
}

mark <- read_text()
path <- read_text()
code <- gsub("\r", "", read_text(), fixed = TRUE)

reply <- function(lines) {
  while (sink.number() > 0) sink()
  writeLines(paste0(mark, lines), useBytes = TRUE)
  flush(stdout())
}

one_line <- function(text) gsub("[\t\r\n]+", " ", text)

# The calls that led to the latest error, and the latest names of the numbers.
latest <- new.env()
keep_calls <- function(error) latest$calls <- sys.calls()

describe <- function(error) {
  calls <- vapply(latest$calls, function(call) deparse(call, nlines = 1), "")
  lines <- vapply(latest$calls, function(call) {
    c(utils::getSrcLocation(attr(call, "srcref")), NA_integer_)[1]
  }, 0L)
  inside <- !is.na(lines)
  paste(collapse = "\t", one_line(c(
    sprintf("%s:%d: %s", path, lines[inside], calls[inside]),
    paste("Error:", conditionMessage(error)),
    if (inherits(error, "packageNotFoundError")) {
      paste("Install it for the R in", R.home(), "or set SIMSTUDY_RSCRIPT.")
    }
  )))
}

as_matrix <- function(edges, n, kind, rows) {
  result <- matrix(0, if (rows > 0) rows else n, n - rows)
  result[cbind(edges[, 1], edges[, 2] - rows)] <- 1
  if (kind == 0) result[edges[, 2:1, drop = FALSE]] <- 1
  result
}

as_probabilities <- function(classes, n, rows) {
  if (is.null(classes)) {
    stop(errorCondition(
      "this null has no probabilities, or too many; add a fit such as er",
      class = "lacks"
    ))
  }
  first <- utils::head(classes$of, if (rows > 0) rows else n)
  result <- classes$between[first, utils::tail(classes$of, n - rows), drop = FALSE]
  if (rows == 0) diag(result) <- 0
  result
}

spell <- function(value) {
  if (inherits(value, "htest")) {
    value <- c(statistic = unname(value$statistic), p_value = value$p.value)
  }
  if (is.list(value)) value <- unlist(value)
  if (!is.numeric(value) && !is.logical(value)) stop("statistic must return numbers")
  if (length(value) == 1 && !identical(names(value), "p_value")) {
    return(sprintf("ok\t\t%.17g", as.double(value)))
  }
  if (is.null(names(value))) stop("statistic must return one number, or several by name")
  if (!identical(names(value), latest$names)) {
    latest$names <- names(value)
    latest$clean <- paste0(c("ok", rep("", length(value) - 1)), "\t", one_line(names(value)))
  }
  fields <- sprintf("%s\t%.17g", latest$clean, as.double(value))
  if (length(fields) == 1) fields else paste(fields, collapse = "")
}

# Calls the function on the graph whose integers follow `at`.
evaluate <- function(user, head, numbers, at, classes) {
  n <- head[2]
  kind <- head[3]
  rows <- head[4]
  vertices <- if (kind == 1) 2 * n else n
  take <- function(start, count) if (count > 0) numbers[(at + start + 1):(at + start + count)] else integer()
  edges <- take(vertices, 2 * head[5])
  dim(edges) <- c(head[5], 2L)
  degrees <- as.double(take(0, n))
  graph <- list(
    n = n, kind = c("undirected", "directed", "bipartite")[kind + 1], rows = rows, edges = edges,
    degrees = degrees, in_degrees = if (kind == 1) as.double(take(n, n)) else degrees,
    matrix = function() as_matrix(edges, n, kind, rows)
  )
  null <- list(
    labels = if (head[6] > 0) take(vertices + 2 * head[5], head[6]),
    probabilities = function() as_probabilities(if (head[7] != 0) classes, n, rows)
  )
  set.seed(head[1])
  spell(user(graph, null))
}

failure <- function(error) {
  kind <- if (inherits(error, "lacks")) "lacks" else "error"
  paste(kind, one_line(conditionMessage(error)), describe(error), sep = "\t")
}

statistic <- function(user, numbers, doubles) {
  lines <- character()
  classes <- NULL
  end <- 0
  # One handler serves all graphs up to the next that fails.
  while (end < length(numbers)) {
    failed <- tryCatch(error = failure, withCallingHandlers(error = keep_calls, {
      while (end < length(numbers)) {
        head <- numbers[end + 1:7]
        at <- end + 7
        vertices <- if (head[3] == 1) 2 * head[2] else head[2]
        end <- at + vertices + 2 * head[5] + head[6]
        if (head[7] > 0) {
          between <- matrix(doubles[seq_len(head[7]^2)], head[7])
          classes <- list(of = numbers[end + seq_len(vertices)], between = between)
          doubles <- doubles[-seq_len(head[7]^2)]
          end <- end + vertices
        }
        lines[length(lines) + 1] <- evaluate(user, head, numbers, at, classes)
      }
    }))
    lines <- c(lines, failed)
  }
  lines
}

draw <- function(user, numbers, doubles) {
  set.seed(numbers[1])
  rows <- numbers[3]
  edges <- if (rows > 0) user(rows, columns = numbers[2] - rows) else user(numbers[2])
  if (length(edges) > 0) edges <- as.matrix(edges)
  if (length(edges) > 0 && (ncol(edges) != 2 || !isTRUE(all(edges == round(edges))))) {
    stop("draw must return a matrix of whole numbers with two columns")
  }
  paste(c("ok", if (length(edges) > 0) as.integer(t(edges))), collapse = "\t")
}

parse_args <- function(text) {
  lines <- strsplit(text, "\n", fixed = TRUE)[[1]]
  values <- lapply(sub("^[^\t]*\t", "", lines), function(value) {
    rest <- substring(value, 2)
    switch(substr(value, 1, 1), n = as.double(rest), b = rest == "true", rest)
  })
  stats::setNames(values, sub("\t.*", "", lines))
}

serve <- function() {
  options(warn = 1)
  set.seed(1)
  file <- srcfilecopy(path, strsplit(code, "\n", fixed = TRUE)[[1]])
  eval(parse(text = code, srcfile = file, keep.source = TRUE), globalenv())
  reply("ok")
  repeat {
    name <- read_text()
    args <- parse_args(read_text())
    counts <- read("integer", 2, 4)
    numbers <- read("integer", counts[1], 4)
    doubles <- read("double", counts[2], 8)
    found <- get0(name, globalenv(), mode = "function", inherits = FALSE)
    if (is.null(found)) stop("it defines no function ", name)
    user <- if (length(args) == 0) found else function(...) do.call(found, c(list(...), args))
    reply((if (name == "statistic") statistic else draw)(user, numbers, doubles))
  }
}

tryCatch(
  withCallingHandlers(serve(), error = keep_calls),
  error = function(error) reply(paste0("fatal\t", describe(error)))
)
