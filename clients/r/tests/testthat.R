library(testthat)
library(bdmrf)

test_check("bdmrf")
