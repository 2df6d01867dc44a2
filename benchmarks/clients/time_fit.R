# Usage: PROJECT FIT_COUNT OUTPUT. Writes the median seconds of the later half of the fits.
arguments <- commandArgs(TRUE)
for (file in dir(file.path(arguments[[1]], "clients/r/R"), full.names = TRUE)) {
  source(file)
}
data <- read.csv("table.csv")
fit_count <- as.integer(arguments[[2]])
seconds <- replicate(fit_count, system.time(bdmrf(data, quiet = TRUE), FALSE)[["elapsed"]])
cat(median(tail(seconds, ceiling(fit_count / 2))), file = arguments[[3]])
