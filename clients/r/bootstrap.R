# Builds the jars when the package is installed from a clone. A built package already holds them.
if (!dir.exists("inst/runtime")) {
  project <- "../../pom.xml"
  if (!file.exists(project)) {
    stop("These sources have no jars. Install from a whole clone, as docs/r.md shows.")
  }
  if (!nzchar(Sys.which("mvn"))) {
    stop("Installing bdmrf from a clone needs Maven 3.10 or later, and JDK 25 or later.")
  }
  options <- c("--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "-pl", "clients", "-am")
  if (system2(Sys.which("mvn"), c("--file", project, options, "package")) != 0) {
    stop("Maven could not build the jars.")
  }
  dir.create("inst", showWarnings = FALSE)
  stopifnot(file.copy("../target/runtime", "inst", recursive = TRUE))
}
