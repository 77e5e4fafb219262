run <- function(design, ...) {
  folders <- from_json(call_program("run", design = design, flags = list(format = "json", ...)))
  studies <- lapply(folders$folder, read)
  names(studies) <- folders$study
  if (length(studies) == 1) studies[[1]] else studies
}

read <- function(folder) {
  if (!file.exists(file.path(folder, "summary.parquet"))) {
    stop(folder, " has no tables; run the study, or merge its shards", call. = FALSE)
  }
  study <- new.env()
  study$folder <- normalizePath(folder)
  # Each table is read when it is first used.
  lapply(list.files(study$folder, "[.]parquet$", full.names = TRUE), function(path) {
    delayedAssign(sub("[.]parquet$", "", basename(path)), read_table(path), assign.env = study)
  })
  study$figures <- list_figures(file.path(study$folder, "figures"))
  as_result(study, paste("Study in", folder), study$summary)
}

plan <- function(design, ...) {
  from_json(call_program("plan", design = design, flags = list(format = "json", ...)))
}

solve <- function(design, axis = "n", ...) {
  flags <- list(format = "json", "for" = axis, ...)
  from_json(call_program("solve", design = design, flags = flags))
}

sample <- function(design, replicates = 1, ...) {
  paths <- list(output = new_path("edges.parquet"), nodes = new_path("nodes.parquet"))
  on.exit(unlink(dirname(unlist(paths)), recursive = TRUE))
  span <- if (is.character(replicates)) replicates else sprintf("1..%d", replicates)
  call_program("sample", design = design, flags = c(paths, replicates = span, list(...)))
  list(edges = read_table(paths$output), nodes = read_table(paths$nodes))
}

test <- function(network, ...) {
  several <- is.list(network) && !is.object(network)
  flags <- list(format = "json", ...)
  if (!several && is.null(flags[["by"]]) && is.null(flags[["figures"]])) {
    flags$figures <- new_path("figures")
  }
  networks <- if (several) network else list(network)
  verdict <- from_json(call_program("test", networks = networks, flags = flags))
  verdict$figures <- list_figures(flags[["figures"]])
  as_result(verdict, verdict$verdict, verdict[["results"]])
}

explain <- function(network, output = new_path("explained"), ...) {
  flags <- list(format = "json", output = output, ...)
  explained <- from_json(call_program("explain", networks = list(network), flags = flags))
  explained$figures <- list_figures(file.path(output, "figures"))
  as_result(explained, explained$paragraph, explained$rungs[c("rung", "p_value", "outcome")])
}
