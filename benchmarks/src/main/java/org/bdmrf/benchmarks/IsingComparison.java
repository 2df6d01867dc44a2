package org.bdmrf.benchmarks;

import java.util.Collections;
import java.util.Optional;

/** Gibbs sampling of a 32 by 32 Ising grid, beside JAGS. */
final class IsingComparison implements Comparison {
  private static final int SIDE = 32;
  private static final int JAGS_SWEEPS = 5000;

  /** Each factor is the probability of an observed 1, and so is scaled to at most 1. */
  private static final String MODEL =
      """
      model {
        for (i in 1:n) {
          for (j in 1:n) {
            x[i, j] ~ dbern(0.5)
          }
          for (j in 2:n) {
            across[i, j - 1] ~ dbern(ifelse(x[i, j] == x[i, j - 1], 1, unequal))
            down[i, j - 1] ~ dbern(ifelse(x[j, i] == x[j - 1, i], 1, unequal))
          }
        }
      }
      """;

  @Override
  public String name() {
    return "ising";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    double millions = SIDE * SIDE / 1e6;
    double ours = GibbsSweeps.perSecond(name(), SIDE * SIDE);
    report.figure("bdmrf", ours * millions, "million updates/s");
    Optional<Jags> jags = Jags.find();
    if (jags.isEmpty()) {
      report.missing("jags");
      return;
    }
    String ones = String.join(", ", Collections.nCopies(SIDE * (SIDE - 1), "1"));
    String edges = "structure(c(" + ones + "), .Dim = c(" + SIDE + ", " + (SIDE - 1) + "))\n";
    String data =
        "n <- "
            + SIDE
            + "\nunequal <- "
            + Math.exp(-2 * GibbsSweeps.COUPLING)
            + "\nacross <- "
            + edges
            + "down <- "
            + edges;
    double theirs =
        jags.get()
            .sweepsPerSecond(MODEL, data, ".RNG.name <- \"base::Mersenne-Twister\"\n", JAGS_SWEEPS);
    report.figure("JAGS", theirs * millions, "million updates/s");
    report.figure("ratio", ours / theirs, "times");
  }
}
