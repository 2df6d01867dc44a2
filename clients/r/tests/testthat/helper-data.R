create_survey <- function(row_count = 200) {
  set.seed(1)
  stress <- rnorm(row_count)
  data <- data.frame(
    stress = stress,
    sleep = stress + rnorm(row_count),
    smoker = stress + rnorm(row_count) > 0,
    mood = cut(
      stress + rnorm(row_count),
      c(-Inf, -1, 1, Inf),
      c("red", "amber", "green"),
      ordered_result = TRUE
    ),
    site = factor(
      sample(c("north", "NA", "=east"), row_count, TRUE),
      c("north", "unused", "NA", "=east")
    )
  )
  names(data)[[2]] <- "Schlafqualit\u00e4t"
  data
}

get_levels <- function(fit, name) nodes(fit)$levels[nodes(fit)$name == name]

survey <- create_survey()
survey_fit <- bdmrf(survey)
