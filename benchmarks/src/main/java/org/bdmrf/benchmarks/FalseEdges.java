package org.bdmrf.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;

/** The default fit's share of false edges, and its share of true edges found, on planted graphs. */
final class FalseEdges implements Comparison {
  private static final int[] ROWS = {50, 200, 1000, 5000};
  private static final int[] REPLICATES = {40, 20, 10, 5};
  private static final double STRENGTH = 0.15;
  private static final FitSettings SETTINGS =
      FitSettings.DEFAULT.withPairs(PairSettings.EDGES_ONLY);

  /**
   * A row of the table.
   *
   * @param inferred whether the fit must choose the families
   */
  private record Case(
      String name,
      List<Kind> kinds,
      int blockSize,
      Shape shape,
      boolean inferred,
      Departure departure) {
    Case(String name, List<Kind> kinds, int blockSize, Shape shape) {
      this(name, kinds, blockSize, shape, false, Departure.NONE);
    }

    Case(String name, Departure departure) {
      this(name, List.of(Kind.GAUSSIAN), 40, Shape.RANDOM, true, departure);
    }
  }

  private static final List<Kind> MIXED = List.of(Kind.BINARY, Kind.GAUSSIAN, Kind.TRUNCATED);

  private static final List<Case> MODEL_CASES =
      List.of(
          new Case("Gaussian, random, 60", List.of(Kind.GAUSSIAN), 60, Shape.RANDOM),
          new Case("Gaussian, hubs, 300", List.of(Kind.GAUSSIAN), 300, Shape.HUBS),
          new Case("Binary, lattice, 64", List.of(Kind.BINARY), 64, Shape.LATTICE),
          new Case(
              "Rare binary, then Gaussian, 60",
              List.of(Kind.RARE, Kind.GAUSSIAN),
              30,
              Shape.RANDOM),
          new Case("Categorical, random, 30", List.of(Kind.CATEGORICAL), 30, Shape.RANDOM),
          new Case("Poisson, random, 60", List.of(Kind.POISSON), 60, Shape.RANDOM),
          new Case("Three blocks, hubs, 75", MIXED, 25, Shape.HUBS),
          new Case(
              "Three blocks, families inferred, 75", MIXED, 25, Shape.RANDOM, true, Departure.NONE),
          new Case(
              "Three blocks, 20% missing, 36",
              MIXED, 12, Shape.RANDOM, false, Departure.missingCells(0.2)),
          new Case("Three blocks, no edges, 60", MIXED, 20, Shape.EMPTY));

  private static final List<Case> DEPARTURE_CASES =
      List.of(
          new Case("No departure", Departure.NONE),
          new Case("Heavy tails", Departure.heavyTails()),
          new Case("Informative weights", Departure.informativeWeights()),
          new Case("Every row twice", Departure.duplicatedRows()),
          new Case("8 clusters", Departure.clusters(8)),
          new Case("25 clusters", Departure.clusters(25)),
          new Case("Outlying rows", Departure.outlyingRows()),
          new Case("Curved links", Departure.curvedLinks()),
          new Case(
              "Hidden factors, 100",
              List.of(Kind.GAUSSIAN),
              100,
              Shape.RANDOM,
              true,
              Departure.hiddenFactors()),
          new Case(
              "Composition, 100",
              List.of(Kind.GAUSSIAN),
              100,
              Shape.RANDOM,
              true,
              Departure.composition()),
          new Case(
              "Sparse counts, no edges, 100",
              List.of(Kind.GAUSSIAN),
              100,
              Shape.EMPTY,
              true,
              Departure.sparseCounts()));

  private final String name;
  private final List<Case> cases;

  private FalseEdges(String name, List<Case> cases) {
    this.name = name;
    this.cases = cases;
  }

  static FalseEdges onModelTables() {
    return new FalseEdges("calibration", MODEL_CASES);
  }

  static FalseEdges onDepartures() {
    return new FalseEdges("departures", DEPARTURE_CASES);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void run(BenchmarkReport report) {
    Plugins plugins = Plugins.load();
    report
        .out()
        .println(
            "  false share of reported edges (true edges found), at "
                + Arrays.toString(ROWS)
                + " rows");
    for (Case planted : cases) {
      StringBuilder line = new StringBuilder("| " + planted.name() + " |");
      for (int size = 0; size < ROWS.length; size++) {
        double falseFraction = 0;
        double found = 0;
        for (int replicate = 0; replicate < REPLICATES[size]; replicate++) {
          long seed = 1000L * size + replicate;
          PlantedNetwork truth =
              PlantedNetwork.of(
                  planted.kinds(), planted.blockSize(), planted.shape(), STRENGTH, seed);
          Table table = planted.departure().draw(truth, ROWS[size], seed);
          TableSpec spec = truth.specification(planted.inferred());
          if (table.findColumn(Departure.WEIGHT_COLUMN).isPresent()) {
            spec = spec.weights(Departure.WEIGHT_COLUMN);
          }
          Dataset data = spec.describe(table, plugins, new LocalEngine()).dataset();
          List<Edge> edges = new Learner().estimate(data, SETTINGS).edges();
          double real =
              (double)
                  edges.stream()
                      .filter(edge -> truth.edges().contains(Set.of(edge.from(), edge.to())))
                      .count();
          falseFraction += (edges.size() - real) / Math.max(1, edges.size()) / REPLICATES[size];
          found += real / Math.max(1, truth.edges().size()) / REPLICATES[size];
        }
        line.append(
            String.format(Locale.ROOT, " %.1f%% (%.0f%%) |", 100 * falseFraction, 100 * found));
      }
      report.out().println(line);
    }
  }
}
