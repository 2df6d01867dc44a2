package org.bdmrf.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;

/**
 * Node-wise lasso paths through the command line and the Java call, beside glmnet on every core.
 */
final class GlmnetComparison implements Comparison {
  private static final int STEPS = 50;

  private record Case(
      String name, List<Kind> kinds, int blockSize, int rows, double first, double last) {}

  private static final List<Case> CASES =
      List.of(
          new Case("binary", List.of(Kind.BINARY), 800, 1500, 0.2, 0.017),
          new Case("counts", List.of(Kind.POISSON), 800, 1500, 0.5, 0.035),
          new Case("gaussian", List.of(Kind.GAUSSIAN), 1800, 600, 0.4, 0.06),
          new Case(
              "blocks", List.of(Kind.BINARY, Kind.GAUSSIAN, Kind.POISSON), 450, 1000, 0.5, 0.05),
          new Case("tall", List.of(Kind.BINARY), 100, 40_000, 0.2, 0.0025));

  /** Takes the two penalties, the steps (0 only reads the table), and each block's family. */
  private static final String SCRIPT =
      """
      given <- commandArgs(TRUE)
      library(glmnet)
      table <- as.matrix(read.csv("table.csv"))
      steps <- as.integer(given[3])
      if (steps == 0) quit()
      families <- sub("bernoulli", "binomial", given[-(1:3)])
      blockOf <- as.integer(sub("b([0-9]+)_.*", "\\\\1", colnames(table))) + 1
      standard <- apply(table, 2, function(x) (x - mean(x)) / sqrt(mean((x - mean(x))^2)))
      penalties <- 10^seq(log10(as.numeric(given[1])), log10(as.numeric(given[2])), length.out = steps)
      glmnet.control(fdev = 0, devmax = 1)
      for (b in seq_along(families)) {
        x <- standard[, blockOf <= b]
        y <- if (families[b] == "gaussian") standard else table
        ceiling <- if (families[b] == "poisson") ifelse(blockOf[blockOf <= b] == b, 0, Inf) else Inf
        fit <- function(node) {
          glmnet(x, y[, node], families[b], lambda = penalties, exclude = node, upper.limits = ceiling, standardize = FALSE)$df
        }
        edges <- parallel::mclapply(which(blockOf == b), fit, mc.cores = parallel::detectCores())
        stopifnot(all(lengths(edges) == steps))
      }
      """;

  @Override
  public String name() {
    return "glmnet";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    Optional<Peer> r = Peer.find("Rscript");
    for (Case path : CASES) {
      PlantedNetwork network =
          PlantedNetwork.of(path.kinds(), path.blockSize(), Shape.RANDOM, 0.13, 1);
      Table table = network.draw(path.rows(), 1);
      List<String> options = new ArrayList<>(network.options());
      options.addAll(
          List.of(
              "--lambda-max",
              "" + path.first(),
              "--lambda-min",
              "" + path.last(),
              "--steps",
              "" + STEPS));
      double command = Launcher.time("path", table, options);
      Dataset data =
          network.specification(false).describe(table, Plugins.load(), new LocalEngine()).dataset();
      double call =
          Stopwatch.warm(
              () -> new Learner().path(data, PathSettings.of(path.first(), path.last(), STEPS)));
      report.figure(path.name() + ": command line", command, "s");
      report.figure(path.name() + ": Java call, warm", call, "s");
      if (r.isPresent()) {
        double theirs =
            glmnet(r.get(), network, table, path, STEPS) - glmnet(r.get(), network, table, path, 0);
        report.figure(path.name() + ": glmnet, without start-up and reading", theirs, "s");
        report.figure(path.name() + ": ratio to the command line", theirs / command, "times");
        report.figure(path.name() + ": ratio to the Java call", theirs / call, "times");
      }
    }
    if (r.isEmpty()) {
      report.missing("Rscript");
    }
  }

  private static double glmnet(Peer r, PlantedNetwork network, Table table, Case path, int steps)
      throws IOException, InterruptedException {
    Map<String, String> files = new HashMap<>(Launcher.files(table));
    files.put("paths.R", SCRIPT);
    List<String> arguments =
        new ArrayList<>(List.of("paths.R", "" + path.first(), "" + path.last(), "" + steps));
    network
        .model()
        .graph()
        .blocks()
        .forEach(block -> arguments.add(block.variables().get(0).family().name()));
    return r.time(files, arguments.toArray(String[]::new));
  }
}
