\name{bdmrf_run}
\alias{bdmrf_run}
\alias{bdmrf_options}
\alias{bdmrf_inspect}
\alias{bdmrf_prepare}
\alias{bdmrf_example}
\alias{bdmrf_stop}
\title{Run Any Command}
\description{
\code{bdmrf_run()} runs a command of the command line, and \code{bdmrf_options()} lists its options.
\code{bdmrf_inspect()} shows each column's family and problems. \code{bdmrf_prepare()} joins tables
on their row ids and normalizes sequencing counts. \code{bdmrf_example()} draws a synthetic table.
\code{bdmrf_stop()} ends the Java process and frees its memory; the next call starts another.
}
\usage{
bdmrf_run(command, ...)
bdmrf_options(command = "fit")
bdmrf_inspect(data, ...)
bdmrf_prepare(tables, ...)
bdmrf_example(...)
bdmrf_stop()
}
\arguments{
\item{command}{A command's name.}
\item{data}{A table, in any form that \code{\link{bdmrf}} takes.}
\item{tables}{A named list of such tables. Each name prefixes its table's columns.}
\item{...}{Named options: \code{--held-out 5} is \code{held_out = 5}. A vector repeats an option,
  a named list gives \code{KEY=VALUE} pairs, and \code{TRUE} requests an output in memory. The unnamed
  arguments of \code{bdmrf_run()} are the command's parameters: tables, results or paths.}
}
\section{Environment variables}{
\env{JAVA_HOME} chooses the JDK, which must be 25 or later. \env{JAVA_OPTS} adds options for it,
such as \code{-Xmx8g}. \env{BDMRF} names a launcher to use instead of the package's own.
}
\value{
\code{bdmrf_run()} and \code{bdmrf_prepare()} return a \link[=edges]{result}, \code{bdmrf_stop()}
nothing, and the others a data frame.
}
\examples{
bdmrf_options("simulate")$option
bdmrf_inspect(iris)[c("column", "chosen", "why")]
bdmrf_run("structure", bdmrf(iris), blanket = "Sepal.Width")$out
}
