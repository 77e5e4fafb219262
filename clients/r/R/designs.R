to_json <- function(value, key = "") {
  enc2utf8(jsonlite::toJSON(plain(value, key), auto_unbox = TRUE, digits = NA, pretty = key == ""))
}

# Returns a part of a design as JSON can hold it. Functions and data frames become files.
plain <- function(value, key = "") {
  if (is.data.frame(value)) return(write_table(value))
  if (key == "tests") return(plain_tests(value))
  if (is.function(value)) value <- list(model = value)
  if (!is.list(value)) return(value)
  roles <- c(test = "statistic", model = "draw")
  for (kind in names(roles)) {
    if (is.function(value[[kind]])) {
      value$file <- write_script(value[[kind]], roles[[kind]], "")
      value[[kind]] <- "script"
    }
  }
  if (is.null(names(value))) lapply(value, plain) else Map(plain, value, names(value))
}

# In a list of tests, a function takes its name in the list.
plain_tests <- function(tests) {
  if (is.character(tests)) return(tests)
  if (is.function(tests) || "test" %in% names(tests)) tests <- list(tests)
  given <- if (is.null(names(tests))) character(length(tests)) else names(tests)
  unname(Map(tests, given, f = function(test, name) {
    if (!is.list(test)) test <- list(test = test)
    if (nzchar(name)) test$name <- name
    plain(test)
  }))
}

# Writes a function as a script, with the global variables and packages that it uses.
write_script <- function(f, role, name) {
  globals <- list()
  packages <- character()
  collect <- function(f) {
    mentioned <- unlist(lapply(c(as.list(formals(f)), body(f)), all.names))
    for (used in setdiff(mentioned, c("", names(formals(f))))) {
      if (used %in% seen) next
      seen <<- c(seen, used)
      place <- utils::find(used)[1]
      if (identical(place, ".GlobalEnv")) globals[used] <<- list(get(used, globalenv()))
      if (isTRUE(startsWith(place, "package:"))) packages <<- union(packages, substring(place, 9))
      value <- get0(used, environment(f))
      if (is.function(value) && identical(topenv(environment(value)), globalenv())) collect(value)
    }
  }
  seen <- character()
  collect(f)
  bare <- function(x) if (is.function(x) && !is.primitive(x)) utils::removeSource(x) else x
  globals[[role]] <- f
  packed <- jsonlite::base64_enc(serialize(lapply(globals, bare), NULL))
  path <- new_path(paste0(if (nzchar(name)) name else role, ".R"))
  writeLines(enc2utf8(c(
    paste("#", deparse(f)),
    sprintf("library(%s)", setdiff(packages, c("base", "simstudy"))),
    sprintf("list2env(unserialize(jsonlite::base64_dec(\"%s\")), globalenv())", packed)
  )), path, useBytes = TRUE)
  path
}
