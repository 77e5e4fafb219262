new_path <- function(name) {
  folder <- tempfile("simstudy")
  dir.create(folder)
  file.path(folder, name)
}

# Runs a command, and returns what it prints. Its notes and progress become messages.
call_program <- function(command, flags, design = NULL, networks = list()) {
  program <- Sys.which("simstudy")
  if (!nzchar(program)) stop("the program simstudy is not on the PATH; install it", call. = FALSE)
  files <- lapply(networks, write_network)
  if (any(vapply(networks, is_directed, NA)) && is.null(flags[["directed"]])) flags$directed <- TRUE
  stdin <- new_path("stdin")
  stdout <- paste0(stdin, ".out")
  on.exit(unlink(dirname(stdin), recursive = TRUE))
  writeLines(if (is.list(design)) to_json(design) else "", stdin, useBytes = TRUE)
  design <- if (is.list(design)) "-" else path.expand(as.character(design))
  process <- processx::process$new(
    program, c(command, design, unlist(files), spell_flags(flags)),
    stdin = stdin, stdout = stdout, stderr = "|", encoding = "UTF-8",
    env = c(
      "current",
      R_TESTS = "", # the start-up file of R CMD check is for its own session
      SIMSTUDY_RSCRIPT = file.path(R.home("bin"), "Rscript"),
      R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
    )
  )
  follow(process)
  paste(readLines(stdout, encoding = "UTF-8"), collapse = "\n")
}

follow <- function(process) {
  # On an interrupt, the program saves its work.
  on.exit(if (process$is_alive()) {
    process$interrupt()
    process$read_all_error()
  })
  failure <- character()
  while (process$is_incomplete_error()) {
    process$poll_io(200)
    for (line in process$read_error_lines()) {
      failing <- length(failure) > 0 || startsWith(line, "simstudy: ")
      if (failing) failure <- c(failure, line) else message(line)
    }
  }
  process$wait()
  if (process$get_exit_status() != 0) {
    stop(sub("^simstudy: ", "", paste(failure, collapse = "\n")), call. = FALSE)
  }
}

spell_flags <- function(flags) {
  set <- flags[["set"]]
  flags <- Filter(Negate(is.null), flags[names(flags) != "set"])
  c(
    sprintf("--%s=%s", gsub("_", "-", names(flags)), vapply(flags, spell, "")),
    sprintf("--set=%s=%s", names(set), vapply(names(set), function(key) to_json(set[[key]], key), ""))
  )
}

spell <- function(value, name = "") {
  if (is.function(value)) return(write_script(value, "statistic", name))
  if (is.data.frame(value)) return(write_table(value))
  if (length(value) > 1 || is.list(value) || !is.null(names(value))) {
    given <- if (is.null(names(value))) character(length(value)) else names(value)
    return(paste(mapply(spell, value, given), collapse = ","))
  }
  text <- format(value, scientific = FALSE, digits = 15)
  if (nzchar(name)) paste0(name, "=", text) else text
}
