package org.bdmrf.benchmarks;

import java.util.Optional;

/** Gibbs sampling of two interacting templates on 1,000 sites, beside JAGS. */
final class TemplatesComparison implements Comparison {
  private static final int SITES = 1000;
  private static final int JAGS_SWEEPS = 2000;

  /** Each factor is the probability of an observed 1, and so is scaled to at most 1. */
  private static final String MODEL =
      """
      model {
        for (i in 1:n) {
          x[i] ~ dbern(0.3)
          anywhere[i] <- 1
        }
        a ~ dcat(anywhere)
        b ~ dcat(anywhere)
        near ~ dbern((a != b) * exp(-abs(a - b) / 5))
        underA ~ dbern(ifelse(x[a] == 1, 0.8 / 0.3, 0.2 / 0.7) / 3)
        underB ~ dbern(ifelse(x[b] == 1, 0.8 / 0.3, 0.2 / 0.7) / 3)
        agree ~ dbern(ifelse(x[a] == x[b], 0.99, 0.01))
      }
      """;

  @Override
  public String name() {
    return "templates";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    double ours = GibbsSweeps.perSecond(name(), SITES);
    report.figure("bdmrf", ours, "sweeps/s");
    Optional<Jags> jags = Jags.find();
    if (jags.isEmpty()) {
      report.missing("jags");
      return;
    }
    String data = "n <- " + SITES + "\nnear <- 1\nunderA <- 1\nunderB <- 1\nagree <- 1\n";
    double theirs = jags.get().sweepsPerSecond(MODEL, data, "a <- 1\nb <- 2\n", JAGS_SWEEPS);
    report.figure("JAGS", theirs, "sweeps/s");
    report.figure("ratio", ours / theirs, "times");
  }
}
