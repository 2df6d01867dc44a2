# A command's result. It holds only plain data, and so survives saveRDS().

# Pixels per inch of a figure on a graphics device.
figure_resolution <- 300

create_result <- function(response, prototypes, class) {
  tables <- lapply(Filter(is.list, response$files), decode_table)
  result <- list(
    tables = stats::setNames(tables, sub("[.]csv$", "", names(tables))),
    files = Filter(is.character, response$files),
    summary = response$summary,
    notes = data.frame(
      kind = vapply(response$notes, `[[`, "", "kind"),
      message = vapply(response$notes, `[[`, "", "message")
    ),
    inherited = response$inherited,
    prototypes = drop_unmodeled_factors(prototypes, response$files[["model.json"]])
  )
  structure(result, class = c(class, "bdmrf_result"))
}

`$.bdmrf_result` <- function(x, name) x[[name]] %||% x[["tables"]][[name]]

# A single table, or else the named list of all.
get_tables <- function(result) {
  if (length(result$tables) == 1) result$tables[[1]] else result$tables
}

# Leaves out the tables and the report, which a query of the model need not send.
extract_model <- function(fit) {
  if (inherits(fit, "bdmrf_fit")) {
    fit[c("tables", "files")] <- list(list(), fit$files["model.json"])
  }
  fit
}

get_table <- function(x, name) {
  table <- if (inherits(x, "bdmrf_result")) x$tables[[name]]
  table %||% raise_input_error("`x` must be a result of bdmrf that has the table '", name, "'.")
}

edges <- function(x) get_table(x, "edges")

nodes <- function(x) get_table(x, "nodes")

print.bdmrf_result <- function(x, ...) {
  writeLines(c(x$summary, paste("Tables:", toString(names(x$tables)))))
  invisible(x)
}

summary.bdmrf_result <- function(object, ...) {
  structure(unclass(object)[c("summary", "notes", "tables")], class = "summary.bdmrf_result")
}

print.summary.bdmrf_result <- function(x, max_rows = 6, digits = 3, ...) {
  writeLines(c(x$summary, sprintf("Note: %s", x$notes$message)))
  for (name in names(Filter(nrow, x$tables))) {
    cat("\n$", name, " (", nrow(x$tables[[name]]), " rows)\n", sep = "")
    print(utils::head(x$tables[[name]], max_rows), digits = digits, ...)
  }
  invisible(x)
}

write_report <- function(x, file) {
  report <- x$files[["report.html"]] %||% raise_input_error("This result has no report.")
  writeBin(charToRaw(enc2utf8(report)), file)
  invisible(file)
}

plot.bdmrf_result <- function(x, y, ...) {
  options <- list(...)
  if (length(options) > 0) {
    options[["out"]] <- options[["out"]] %||% structure("plot.svg", class = "bdmrf_memory_output")
    x <- run_command("plot", list(x), options)
  }
  figures <- x$files[endsWith(as.character(names(x$files)), ".svg")]
  if (length(figures) == 0) {
    raise_input_error("This result has no figure.")
  }
  svg <- figures[["network.svg"]] %||% figures[[1]]
  if (!is.character(options[["out"]]) || is.object(options[["out"]])) {
    draw_svg(svg)
  }
  invisible(svg)
}

draw_svg <- function(svg) {
  require_package("rsvg")
  previous <- graphics::par(mar = rep(0, 4))
  on.exit(graphics::par(previous))
  graphics::plot.new()
  width <- figure_resolution * grDevices::dev.size("in")[[1]]
  image <- rsvg::rsvg_nativeraster(charToRaw(enc2utf8(svg)), width = width)
  graphics::plot.window(c(0, ncol(image)), c(0, nrow(image)), asp = 1, xaxs = "i", yaxs = "i")
  graphics::rasterImage(image, 0, 0, ncol(image), nrow(image))
}

require_package <- function(name) {
  if (!requireNamespace(name, quietly = TRUE)) {
    raise_error(sprintf("This needs the package %1$s. Run install.packages(\"%1$s\").", name))
  }
}
