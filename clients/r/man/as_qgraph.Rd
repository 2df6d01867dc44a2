\name{as_qgraph}
\alias{as_qgraph}
\alias{as_igraph}
\alias{as.matrix.bdmrf_fit}
\alias{bootnet_bdmrf}
\title{Pass a Network to qgraph, igraph or bootnet}
\description{
These convert a fit's strengths. \code{bootnet_bdmrf} is an estimator for \pkg{bootnet}, as in
\code{bootnet::estimateNetwork(data, fun = bootnet_bdmrf)}.
}
\usage{
as_qgraph(fit, ...)
as_igraph(fit)
\method{as.matrix}{bdmrf_fit}(x, ...)
bootnet_bdmrf(data, ..., verbose = FALSE)
}
\arguments{
\item{fit, x}{A result of \code{\link{bdmrf}}.}
\item{data}{A data frame or a matrix.}
\item{verbose}{Whether to show progress and warnings.}
\item{...}{Arguments of \code{qgraph::qgraph()} or, for the estimator, options of \code{\link{bdmrf}}.}
}
\value{
In the matrix, a directed edge stands in its parent's row only. The \pkg{qgraph} object is not yet
drawn, and its edges without a sign are gray.

The \pkg{igraph} graph is directed if any edge is, and then holds an undirected edge in both
directions. Its \code{weight} is the absolute strength, and \code{coefficient} the model's weight.

The estimator returns a list of \code{graph}, a matrix over the data's columns, and \code{results},
the fit.
}
\examples{
fit <- bdmrf(iris)
round(as.matrix(fit), 2)
if (requireNamespace("igraph", quietly = TRUE)) igraph::degree(as_igraph(fit))
}
