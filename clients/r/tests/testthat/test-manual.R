test_that("the R code of the project's manual runs", {
  root <- Sys.getenv("BDMRF_MANUAL")
  skip_if(!nzchar(root), "BDMRF_MANUAL does not name the project's directory")
  pages <- c(
    file.path(root, "README.md"),
    dir(file.path(root, "docs"), "[.]md$", full.names = TRUE)
  )
  texts <- vapply(pages, function(page) paste(readLines(page), collapse = "\n"), "")
  blocks <- regmatches(texts, gregexpr("(?s)(?<=\n```r\n).*?(?=\n```)", texts, perl = TRUE))
  expect_gt(length(unlist(blocks)), 3)
  directory <- tempfile()
  dir.create(directory)
  previous <- setwd(directory)
  on.exit(setwd(previous))
  grDevices::pdf(NULL, width = 3, height = 3)
  on.exit(grDevices::dev.off(), add = TRUE)
  bdmrf(iris, out = "results")
  for (code in blocks) {
    expect_no_error(suppressWarnings(
      eval(parse(text = code), new.env(parent = globalenv())),
      "bdmrf_warning"
    ))
  }
})
