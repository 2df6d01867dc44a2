test_that("a value is decoded however the pipe divides its bytes", {
  value <- list(text = c("a", "", "gr\u00f6\u00dfe"), items = list(c(0.1, NA), 1:3))
  for (chunk_size in 1:13) {
    source <- rawConnection(unlist(encode_value(value)))
    process <- list(
      poll_io = identity,
      read_error_lines = character,
      read_all_error_lines = character,
      read_output_bytes = function() readBin(source, "raw", chunk_size),
      is_incomplete_output = function() FALSE
    )
    worker <- list2env(list(process = process, buffer = raw(), offset = 0, is_ready = TRUE))
    expect_identical(decode_value(function(count) read_worker_bytes(worker, count)), value)
    close(source)
  }
})

test_that("a saved fit predicts the same after the worker has been killed", {
  expected <- predict(survey_fit, survey[5:1, ])
  file <- tempfile()
  saveRDS(survey_fit, file)
  get_worker()$process$kill()
  expect_identical(predict(readRDS(file), survey[5:1, ]), expected)
})

test_that("an interrupt ends the worker", {
  skip_on_os("windows")
  process <- get_worker()$process
  local_mocked_bindings(decode_value = function(read_bytes) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    Sys.sleep(60)
  })
  expect_equal(
    tryCatch(bdmrf(survey), interrupt = function(condition) "interrupted"),
    "interrupted"
  )
  expect_false(process$is_alive())
})

test_that("a missing JDK is an error that gives the remedy", {
  skip_if(nzchar(Sys.getenv("BDMRF")))
  bdmrf_stop()
  previous <- Sys.getenv("JAVA_HOME")
  on.exit(Sys.setenv(JAVA_HOME = previous))
  Sys.setenv(JAVA_HOME = tempfile())
  expect_error(bdmrf(survey), "Install JDK 25", class = "bdmrf_error")
})
