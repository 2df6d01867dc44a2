\name{predict.bdmrf_fit}
\alias{predict.bdmrf_fit}
\alias{simulate.bdmrf_fit}
\alias{bdmrf_infer}
\alias{bdmrf_power}
\title{Use a Fitted Model}
\description{
\code{predict()} predicts each variable from its own block and its parents, or fills missing values.
\code{simulate()} draws independent rows. \code{bdmrf_infer()} gives each variable's distribution
under observed and imposed values. \code{bdmrf_power()} simulates sensitivity and false discovery
rate against the number of rows.
}
\usage{
\method{predict}{bdmrf_fit}(object, newdata, ...)
\method{simulate}{bdmrf_fit}(object, nsim = 1, seed = NULL, ...)
bdmrf_infer(fit, ...)
bdmrf_power(fit, rows, ...)
}
\arguments{
\item{object, fit}{A result of \code{\link{bdmrf}}.}
\item{newdata}{The rows to predict, in any form that \code{\link{bdmrf}} takes.}
\item{nsim}{The number of rows to draw.}
\item{seed}{An integer. By default it is drawn from R's generator, so \code{set.seed()} applies.}
\item{rows}{The sample sizes to simulate.}
\item{...}{Named options of the command, which \code{\link{bdmrf_options}} lists.}
}
\value{
A data frame, whose factors and logical columns have the types of the fitted data. If an option
requests another table, as \code{scores = TRUE} does, \code{predict()} returns a named list of them.
\code{bdmrf_power()} returns a \link[=edges]{result}.
}
\examples{
fit <- bdmrf(iris)
head(predict(fit, iris), 3)
simulate(fit, 3, set = list(Species = "setosa"))
}
