from_json <- function(text) jsonlite::fromJSON(text)

read_table <- function(path) as.data.frame(arrow::read_parquet(path, mmap = FALSE))

list_figures <- function(folder) list.files(as.character(folder), "[.]png$", full.names = TRUE)

# A result shows a text, a table and its figures.
as_result <- function(fields, text, table) {
  structure(fields, class = "simstudy_result", text = text, table = as.data.frame(table))
}

excerpt <- function(x) utils::head(attr(x, "table"), c(20, 12))

print.simstudy_result <- function(x, ...) {
  writeLines(strwrap(attr(x, "text")))
  print(excerpt(x), digits = 3, row.names = FALSE)
  writeLines(paste("Parts:", toString(names(x))))
  invisible(x)
}

knit_print.simstudy_result <- function(x, ...) { # nolint: object_name_linter.
  # The figures are copied, so that they outlast the session.
  copies <- knitr::fig_path(basename(x$figures), number = NULL)[seq_along(x$figures)]
  old <- setwd(knitr::opts_knit$get("output.dir"))
  on.exit(setwd(old))
  for (folder in unique(dirname(copies))) dir.create(folder, FALSE, recursive = TRUE)
  file.copy(x$figures, copies, overwrite = TRUE)
  text <- gsub("([[:punct:]])", "\\\\\\1", attr(x, "text"))
  table <- knitr::kable(excerpt(x), "html", digits = 3)
  knitr::asis_output(paste(c(text, table, sprintf("![](<%s>)", copies)), collapse = "\n\n"))
}
