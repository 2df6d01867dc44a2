test_that("a fit has the edges that the command line writes for the same file", {
  directory <- tempfile()
  dir.create(directory)
  previous <- setwd(directory)
  on.exit(setwd(previous))
  write.csv(iris, "iris.csv", row.names = FALSE)
  bdmrf("iris.csv", out = "results")
  expected <- read.csv("results/edges.csv", colClasses = c(directed = "logical"))[1:6]
  expect_equal(edges(bdmrf(iris))[1:6], expected, tolerance = 1e-14)
  expect_setequal(dir(all.files = TRUE, no.. = TRUE), c("iris.csv", "results"))
})

test_that("blocks direct edges, in the table, the matrix and the graphs", {
  fit <- bdmrf(survey, blocks = list(cause = "stress", effect = c("smoker", "mood", "Schlaf*")))
  expect_setequal(edges(fit)$to[edges(fit)$directed], names(survey)[2:4])
  expect_gt(as.matrix(fit)["stress", "mood"], 0)
  expect_equal(as.matrix(fit)["mood", "stress"], 0)
  skip_if_not_installed("igraph")
  expect_equal(igraph::degree(as_igraph(fit), "stress", mode = "out"), c(stress = 3))
  skip_if_not_installed("qgraph")
  expect_equal(qgraph::getWmat(as_qgraph(fit)), as.matrix(fit))
})

test_that("errors and notes are classed conditions that use R's names for options", {
  expect_error(bdmrf(survey, fdr = 3), "`fdr` must be", class = "bdmrf_input_error")
  expect_error(bdmrf(survey, held_otu = 3), "Did you mean 'held_out'")
  expect_warning(
    result <- bdmrf_run("predict", survey_fit, survey[-1]),
    class = "bdmrf_missing_column"
  )
  expect_output(print(summary(result)), "Note: .*stress")
})

test_that("a network without edges converts", {
  fit <- suppressWarnings(bdmrf(survey[c("stress", "site")], lambda = 100), "bdmrf_warning")
  expect_equal(as.vector(as.matrix(fit)), rep(0, 4))
  skip_if_not_installed("igraph")
  expect_equal(igraph::degree(as_igraph(fit)), c(stress = 0, site = 0))
})

test_that("resampling, order, power and inference return their tables", {
  data <- survey[1:3]
  resampled <- suppressWarnings(
    bdmrf_bootstrap(data, replicates = 4, case_drops = 0),
    "bdmrf_warning"
  )
  expect_identical(edges(resampled)$strength, edges(bdmrf(data))$strength)
  expect_gt(ncol(edges(resampled)), ncol(edges(survey_fit)))
  expect_equal(bdmrf_order(data, blocks = list(a = "stress", b = "smoker"))$orders$rank[[1]], 1)
  expect_equal(bdmrf_power(resampled, c(50, 60), replicates = 2)$power$rows, c(50, 60))
  marginals <- bdmrf_infer(resampled, set = list(stress = 2))
  expect_gt(marginals$probability[marginals$state %in% c("true", TRUE)], 0.9)
  expect_named(predict(resampled, data, scores = TRUE), c("out", "scores"))
})

test_that("the estimator for bootnet has a row for every column, even a constant one", {
  data <- cbind(constant = 1, survey[3:1])
  graph <- bootnet_bdmrf(data)$graph
  expect_equal(dimnames(graph), list(names(data), names(data)))
  expect_true(isSymmetric(graph))
  expect_equal(graph[-1, -1], as.matrix(bdmrf(data[-1]))[names(data)[-1], names(data)[-1]])
})
