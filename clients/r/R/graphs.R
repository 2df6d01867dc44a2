# Conversion of a fit to the forms that other network packages take.

# Lists each undirected edge in both directions.
list_arcs <- function(fit) {
  arcs <- edges(fit)
  reversed <- arcs[!arcs$directed, ]
  reversed[c("from", "to")] <- reversed[c("to", "from")]
  rbind(arcs, reversed)
}

list_node_names <- function(fit) unique(c(nodes(fit)$name, edges(fit)$from, edges(fit)$to))

fill_matrix <- function(fit, column, default) {
  names <- list_node_names(fit)
  arcs <- list_arcs(fit)
  values <- matrix(default, length(names), length(names), dimnames = list(names, names))
  values[cbind(match(arcs$from, names), match(arcs$to, names))] <- arcs[[column]]
  values
}

as.matrix.bdmrf_fit <- function(x, ...) fill_matrix(x, "strength", 0)

as_igraph <- function(fit) {
  require_package("igraph")
  is_directed <- any(as.logical(edges(fit)$directed))
  arcs <- if (is_directed) list_arcs(fit) else edges(fit)
  arcs$coefficient <- arcs$weight
  arcs$weight <- abs(arcs$strength)
  names <- list_node_names(fit)
  vertices <- nodes(fit)[match(names, nodes(fit)$name), ]
  vertices$name <- names
  igraph::graph_from_data_frame(arcs, directed = is_directed, vertices = vertices)
}

as_qgraph <- function(fit, ...) {
  require_package("qgraph")
  weights <- as.matrix(fit)
  is_unsigned <- fill_matrix(fit, "signed", TRUE) == 0
  defaults <- list(
    input = weights,
    directed = fill_matrix(fit, "directed", FALSE) == 1,
    edge.color = ifelse(is_unsigned, "gray50", NA),
    labels = rownames(weights),
    layout = "spring",
    theme = "colorblind",
    DoNotPlot = TRUE
  )
  do.call(qgraph::qgraph, utils::modifyList(defaults, list(...)))
}

bootnet_bdmrf <- function(data, ..., verbose = FALSE) {
  data <- as.data.frame(data)
  rownames(data) <- NULL
  fit <- withCallingHandlers(
    bdmrf(data, ..., quiet = !verbose),
    bdmrf_warning = function(warning) if (!verbose) invokeRestart("muffleWarning")
  )
  # bootnet labels the matrix by the data's columns, some of which a resample may make constant.
  graph <- matrix(0, ncol(data), ncol(data), dimnames = list(names(data), names(data)))
  fitted <- intersect(names(data), list_node_names(fit))
  graph[fitted, fitted] <- as.matrix(fit)[fitted, fitted]
  list(graph = graph, results = fit)
}
