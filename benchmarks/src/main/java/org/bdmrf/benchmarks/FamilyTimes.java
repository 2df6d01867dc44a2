package org.bdmrf.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;

/** A default fit of each family on a table of one shape, against the Bernoulli's. */
final class FamilyTimes implements Comparison {
  private static final int ROWS = 2000;
  private static final String PLUGIN =
      Path.of("benchmarks/target/binomial.jar").toAbsolutePath().toString();

  @Override
  public String name() {
    return "families";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    for (Kind kind : Kind.values()) {
      PlantedNetwork network = network(kind);
      String name = kind.name().toLowerCase(Locale.ROOT);
      time(report, name, network.draw(ROWS, 1), network.specification(false), network.options());
    }
    Table counts = network(Kind.TRUNCATED).draw(ROWS, 1);
    TableSpec spec = new TableSpec();
    time(report, "ordinal", counts, spec.family("*", "ordinal"), List.of("--family", "*=ordinal"));
    // Plugins need an archive of their own.
    Launcher.time(Map.of(), "plugins", "--plugins", PLUGIN);
    List<String> binomial = List.of("--plugins", PLUGIN, "--family", "*=binomial");
    time(report, "the example plugin", counts, spec.family("*", "binomial"), binomial);
  }

  private static PlantedNetwork network(Kind kind) {
    return PlantedNetwork.of(List.of(kind), 200, Shape.RANDOM, 0.13, 1);
  }

  private static void time(
      BenchmarkReport report, String name, Table table, TableSpec spec, List<String> options)
      throws IOException, InterruptedException {
    Dataset data = spec.describe(table, Plugins.load(), new LocalEngine()).dataset();
    report.figure(name + ": command line", Launcher.time("fit", table, options), "s");
    report.figure(name + ": Java call, warm", Stopwatch.warm(() -> new Learner().fit(data)), "s");
  }
}
