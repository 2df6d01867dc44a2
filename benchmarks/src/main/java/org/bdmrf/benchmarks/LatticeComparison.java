package org.bdmrf.benchmarks;

import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import org.bdmrf.app.study.LatticeScenarios;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/** Simulating the mixed MRF of Yang's Figure 4(a) on one core, beside JAGS. */
final class LatticeComparison implements Comparison {
  private static final int ROWS = 30_000;
  private static final int JAGS_SWEEPS = 50_000;

  /**
   * A factor exp(w a b) is an observed 0 with mean a - b and precision w, less w in each Gaussian's
   * own precision. That form lets JAGS use its conjugate sampler.
   */
  private static final String MODEL =
      """
      model {
        for (i in 1:6) {
          for (j in 1:6) {
            x[i, j] ~ dnorm(0, 0.9 - 0.2 * ((i > 1) + (i < 6) + (j > 1) + (j < 6)))
            y[i, j] ~ dbern(0.5)
            rung[i, j] ~ dnorm(x[i, j] - (2 * y[i, j] - 1), 0.1)
          }
          for (j in 2:6) {
            xAcross[i, j - 1] ~ dnorm(x[i, j] - x[i, j - 1], 0.2)
            xDown[i, j - 1] ~ dnorm(x[j, i] - x[j - 1, i], 0.2)
            yAcross[i, j - 1] ~ dbern(ifelse(y[i, j] == y[i, j - 1], 1, exp(-0.6)))
            yDown[i, j - 1] ~ dbern(ifelse(y[j, i] == y[j - 1, i], 1, exp(-0.6)))
          }
        }
      }
      """;

  @Override
  public String name() {
    return "lattice";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    Model model =
        Objects.requireNonNull(
            new LatticeScenarios(Plugins.load()).gaussianIsing().get("Gaussian-Ising mixed MRF"));
    double millions = model.graph().size() / 1e6;
    sweepsPerSecond(model);
    double ours = sweepsPerSecond(model);
    report.figure("bdmrf", ours * millions, "million updates/s");
    Optional<Jags> jags = Jags.find();
    if (jags.isEmpty()) {
      report.missing("jags");
      return;
    }
    String data =
        filled("rung", 0, 6)
            + filled("xAcross", 0, 5)
            + filled("xDown", 0, 5)
            + filled("yAcross", 1, 5)
            + filled("yDown", 1, 5);
    double theirs =
        jags.get()
            .sweepsPerSecond(MODEL, data, ".RNG.name <- \"base::Mersenne-Twister\"\n", JAGS_SWEEPS);
    report.figure("JAGS", theirs * millions, "million updates/s");
    report.figure("ratio", ours / theirs, "times");
  }

  /** Times a whole simulation, but counts neither its pilot's sweeps nor its burn-in. */
  private static double sweepsPerSecond(Model model) {
    long start = System.nanoTime();
    Simulator simulator = new Simulator(model, SimulationSettings.DEFAULT);
    double rows = simulator.draw(ROWS, Engine.sequential()).rowCount();
    return rows
        * simulator.componentSummaries().get(0).sweeps()
        / ((System.nanoTime() - start) / 1e9);
  }

  private static String filled(String name, int value, int columns) {
    String cells = String.join(", ", Collections.nCopies(6 * columns, Integer.toString(value)));
    return name + " <- structure(c(" + cells + "), .Dim = c(6, " + columns + "))\n";
  }
}
