test_that("factors keep their levels and their order", {
  expect_equal(get_levels(survey_fit, "mood"), "red|amber|green")
  expect_equal(nodes(survey_fit)$family[nodes(survey_fit)$name == "mood"], "ordinal")
  expect_equal(get_levels(survey_fit, "site"), "north|NA|=east")
})

test_that("imputation fills missing values, and returns every other cell unchanged", {
  data <- survey
  data$day <- as.Date("2024-02-29") + seq_len(nrow(data))
  data$code <- "00501"
  rownames(data) <- paste0("p", seq_len(nrow(data)))
  incomplete <- data
  incomplete[1, c("stress", "smoker", "mood")] <- NA
  filled <- predict(survey_fit, incomplete, impute = TRUE)
  expect_false(anyNA(filled))
  expect_identical(filled[-1, names(data)], data[-1, ])
})

test_that("simulated columns have the types of the fitted ones, and follow set.seed()", {
  set.seed(3)
  simulated <- simulate(survey_fit, 20, set = list(smoker = TRUE))
  expect_identical(simulated[0, names(survey)], survey[0, ])
  expect_true(all(simulated$smoker))
  set.seed(3)
  expect_identical(simulate(survey_fit, 20, set = list(smoker = TRUE)), simulated)
})

test_that("a sparse matrix gives the fit of its dense form", {
  skip_if_not_installed("Matrix")
  set.seed(2)
  first <- rbinom(150, 1, 0.3)
  dense <- cbind(a = first, b = rbinom(150, 1, 0.1 + 0.6 * first), c = rpois(150, 1))
  sparse <- methods::as(Matrix::Matrix(dense, sparse = TRUE), "TsparseMatrix")
  expect_identical(bdmrf(sparse)$pairs, bdmrf(dense)$pairs)
})

test_that("labelled columns give the fit of the SPSS file that holds them", {
  skip_if_not_installed("haven")
  labels <- c(red = 1, amber = 2, green = 3, refused = 9)
  create_item <- function(values) {
    codes <- findInterval(values, c(-1, 1)) + 1
    haven::labelled_spss(replace(codes, 1:5, 9), labels, na_values = 9)
  }
  data <- list2DF(lapply(survey[1:2], create_item))
  data$mood <- create_item(2 * as.double(survey$mood) - 4)
  file <- tempfile(fileext = ".sav")
  haven::write_sav(data, file)
  fit <- suppressWarnings(bdmrf(data), "bdmrf_warning")
  expect_equal(get_levels(fit, "mood"), "red|amber|green")
  expect_identical(edges(fit), edges(suppressWarnings(bdmrf(file), "bdmrf_warning")))
})

test_that("an infinite value or a list column is an input error that names the column", {
  expect_error(
    bdmrf(transform(survey, stress = Inf)),
    "'stress' holds Infinity",
    class = "bdmrf_input_error"
  )
  expect_error(bdmrf(data.frame(a = 1:2, b = I(list(1, 2)))), "'b' is a list")
})

test_that("a column of NA is imputed, and other columns keep their types", {
  data <- transform(survey[1:3, -2], stress = NA, visit = 1:3, remark = NA_character_)
  filled <- suppressWarnings(predict(survey_fit, data, impute = TRUE), "bdmrf_warning")
  expect_false(anyNA(filled$stress))
  expect_identical(filled[c("visit", "remark")], data[c("visit", "remark")])
})

test_that("a fit keeps two reordered levels in their order, and no label of an id", {
  data <- data.frame(
    name = factor(paste0("patient", seq_len(nrow(survey)))),
    stress = survey$stress,
    phase = factor(survey$smoker, labels = c("pre", "post")),
    arm = factor(survey$mood == "red", labels = c("CBT", "control")),
    dose = factor(survey$site, labels = c("0.5", "1", "2"))
  )
  names(data)[[5]] <- "\u00b5g \"a\\b\""
  fit <- bdmrf(data, covariate = names(data)[[5]])
  expect_equal(get_levels(fit, "phase"), "pre|post")
  expect_equal(get_levels(fit, "arm"), "control|CBT")
  expect_identical(simulate(fit, 2)[0, names(data)[-1]], data[0, -1])
  expect_length(grepRaw("patient", serialize(fit, NULL), fixed = TRUE), 0)
})
