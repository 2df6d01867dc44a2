# Running a command. The worker interprets the options, so none is named here.

encode_argument <- function(value) {
  if (inherits(value, "bdmrf_result")) {
    tables <- lapply(value$tables, encode_table)
    list(files = c(stats::setNames(tables, sprintf("%s.csv", names(tables))), value$files))
  } else if (inherits(value, "bdmrf_memory_output")) {
    list(output = unclass(value))
  } else if (is_table(value)) {
    encode_table(value)
  } else if (!is.null(names(value)) && all(nzchar(names(value)))) {
    list(entries = lapply(as.list(value), encode_argument))
  } else if (is.list(value)) {
    lapply(unname(value), encode_argument)
  } else if (is.numeric(value)) {
    as.double(value)
  } else {
    format_values(value)
  }
}

run_command <- function(command, parameters, options, class = NULL) {
  if (length(options) > 0 && (is.null(names(options)) || !all(nzchar(names(options))))) {
    raise_input_error("Every option of ", command, " needs a name, as in seed = 1.")
  }
  prototypes <- list()
  for (value in parameters) {
    is_result <- inherits(value, "bdmrf_result")
    prototypes <- c(prototypes, if (is_result) value$prototypes else get_prototypes(value))
    options <- c(
      options,
      if (is_result) value$inherited[!names(value$inherited) %in% names(options)]
    )
  }
  options <- Filter(Negate(is.null), options)
  response <- send_request(list(
    command = command,
    parameters = lapply(unname(parameters), encode_argument),
    options = stats::setNames(lapply(options, encode_argument), as.character(names(options)))
  ))
  result <- create_result(response, prototypes[!duplicated(names(prototypes))], class)
  for (note in response$notes) {
    warning(warningCondition(note$message, class = c(paste0("bdmrf_", note$kind), "bdmrf_warning")))
  }
  result
}

bdmrf_run <- function(command, ...) {
  arguments <- list(...)
  is_option <- nzchar(names(arguments) %||% character(length(arguments)))
  run_command(command, arguments[!is_option], arguments[is_option])
}

bdmrf_options <- function(command = "fit") {
  decode_table(send_request(list(command = command, describe = "true"))$files[[1]])
}

bdmrf <- function(data, ...) run_command("fit", list(data), list(...), "bdmrf_fit")

bdmrf_bootstrap <- function(data, ...) run_command("bootstrap", list(data), list(...), "bdmrf_fit")

bdmrf_order <- function(data, ...) run_command("order", list(data), list(...), "bdmrf_fit")

bdmrf_compare <- function(data, by, ...) run_command("compare", list(data), list(by = by, ...))

bdmrf_prepare <- function(tables, ...) run_command("prepare", list(tables), list(...))

bdmrf_inspect <- function(data, ...) get_tables(run_command("inspect", list(data), list(...)))

bdmrf_example <- function(...) {
  data <- get_tables(run_command("example", list(), list(...)))
  data[] <- lapply(data, convert_numerals)
  data
}

bdmrf_power <- function(fit, rows, ...) {
  run_command("power", list(extract_model(fit)), list(rows = rows, ...))
}

bdmrf_infer <- function(fit, ...) {
  get_tables(run_command("infer", list(extract_model(fit)), list(...)))
}

predict.bdmrf_fit <- function(object, newdata, ...) {
  if (missing(newdata)) {
    raise_input_error("A fit keeps no copy of its data, so predict() needs `newdata`.")
  }
  result <- run_command("predict", list(extract_model(object), newdata), list(...))
  prototypes <- c(object$prototypes, get_prototypes(newdata))
  result$tables[[1]] <- restore_types(result$tables[[1]], prototypes)
  if (is.data.frame(newdata) && nrow(newdata) == nrow(result$tables[[1]])) {
    result$tables[[1]] <- structure(result$tables[[1]], row.names = .row_names_info(newdata, 0))
  }
  get_tables(result)
}

simulate.bdmrf_fit <- function(object, nsim = 1, seed = NULL, ...) {
  seed <- seed %||% sample.int(.Machine$integer.max, 1)
  options <- list(rows = nsim, seed = seed, ...)
  data <- get_tables(run_command("simulate", list(extract_model(object)), options))
  is_untyped <- !names(data) %in% names(object$prototypes)
  data[is_untyped] <- lapply(data[is_untyped], convert_numerals)
  restore_types(data, object$prototypes)
}
