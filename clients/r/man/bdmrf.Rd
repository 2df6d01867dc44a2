\name{bdmrf}
\alias{bdmrf}
\alias{bdmrf_bootstrap}
\alias{bdmrf_order}
\alias{bdmrf_compare}
\title{Learn a Network}
\description{
\code{bdmrf()} learns which variables depend directly on which, and their joint model.
\code{bdmrf_bootstrap()} also resamples, for intervals and the stability of centralities.
\code{bdmrf_order()} ranks the orders of the blocks, and fits the best.
\code{bdmrf_compare()} tests whether groups of rows have different networks.
}
\usage{
bdmrf(data, ...)
bdmrf_bootstrap(data, ...)
bdmrf_order(data, ...)
bdmrf_compare(data, by, ...)
}
\arguments{
\item{data}{A data frame, a matrix, a sparse matrix, a result of \code{\link{bdmrf_prepare}}, or
  the path of a file. Rows are cases.}
\item{by}{The name of the column that holds each row's group.}
\item{...}{Named options, which \code{\link{bdmrf_options}} lists. Common ones are \code{blocks},
  \code{family}, \code{covariates}, \code{ignore}, \code{fdr} and \code{seed}.}
}
\details{
A factor keeps the order of its levels, and an ordered factor is ordinal. A \pkg{haven} labelled
column takes its labels if every value has one, and its user-defined missing values are missing.
It is ordinal if three or more columns share those labels, as the items of a scale do.

Invalid input raises an error of class \code{bdmrf_input_error}. Each note on a result is a warning
of class \code{bdmrf_warning}, and of one for its kind, such as \code{bdmrf_not_converged}.
}
\value{A \link[=edges]{result}. All but a comparison have the class \code{bdmrf_fit}.}
\seealso{\code{\link{predict.bdmrf_fit}}, \code{\link{as_qgraph}}}
\examples{
data <- bdmrf_example(rows = 300)
fit <- bdmrf(data, blocks = list(mutation = "mut_*", expression = "rna_*"))
fit

sizes <- iris[c("Sepal.Length", "Sepal.Width", "Petal.Length", "Species")]
bdmrf_compare(sizes, by = "Species", permutations = 20)
}
