\name{edges}
\alias{edges}
\alias{nodes}
\alias{write_report}
\alias{plot.bdmrf_result}
\alias{summary.bdmrf_result}
\title{Tables, Figure and Report of a Result}
\description{
A result holds each table that the command line would write as a data frame, such as
\code{x$pairs}; \code{x$tables} lists them. \code{x$files} has the text of the other files, and
\code{x$notes} the warnings. A result can be saved with \code{\link{saveRDS}}.
}
\usage{
edges(x)
nodes(x)
write_report(x, file)
\method{summary}{bdmrf_result}(object, ...)
\method{plot}{bdmrf_result}(x, y, ...)
}
\arguments{
\item{x, object}{A result.}
\item{file}{The path of the HTML file to write.}
\item{y}{Unused.}
\item{...}{For \code{plot()}, the options of \code{bdmrf_options("plot")}. With
  \code{out = "network.svg"} it writes that file instead of drawing, which needs \pkg{rsvg}.}
}
\value{
\code{edges()} and \code{nodes()} return data frames, and \code{summary()} an object that prints the
first rows of every table. \code{plot()} returns the SVG text and \code{write_report()} the path,
both invisibly. \pkg{igraph} also has a function \code{edges()}; \code{x$edges} avoids the conflict.
}
\examples{
fit <- bdmrf(iris)
edges(fit)
nodes(fit)[c("name", "family", "predictability")]
if (requireNamespace("rsvg", quietly = TRUE)) plot(fit)
}
