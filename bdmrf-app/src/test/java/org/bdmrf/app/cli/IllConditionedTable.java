package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of ill-conditioned numbers, and a command that reads it. A seed decides both. */
final class IllConditionedTable {
  private static final List<Integer> ROWS = List.of(3, 4, 6, 12, 40, 150);

  /** How a column follows from its signal, and the families that can take the result. */
  private record Kind(DoubleUnaryOperator value, String... families) {}

  private final SplittableRandom random;
  private final double[] latentFactor;
  private final Map<String, double[]> columns = new LinkedHashMap<>();
  private final List<String> options = new ArrayList<>();
  private final String command;

  IllConditionedTable(long seed) {
    random = new SplittableRandom(seed);
    latentFactor = random.doubles(chooseFrom(ROWS), -2, 2).toArray();
    double declared = chooseFrom(List.of(0.0, 0.5, 1.0));
    List<String> names = IntStream.range(0, random.nextInt(2, 8)).mapToObj(i -> "v" + i).toList();
    names.forEach(name -> addVariable(name, random.nextDouble() < declared));
    if (drawOneIn(2)) {
      int split = random.nextInt(1, names.size());
      addOption("--block", "first=" + String.join(",", names.subList(0, split)));
      addOption("--block", "second=" + String.join(",", names.subList(split, names.size())));
    }
    addAdjustments();
    command = drawOneIn(8) ? "path" : "fit";
    if (command.equals("path")) {
      addOption("--steps", "6");
    } else {
      addSelection();
    }
  }

  String command() {
    return command;
  }

  List<String> options() {
    return options;
  }

  List<String> lines() {
    return Stream.concat(
            Stream.of(String.join(",", columns.keySet())),
            IntStream.range(0, latentFactor.length).mapToObj(this::formatRow))
        .toList();
  }

  private String formatRow(int row) {
    return columns.values().stream()
        .map(column -> Double.isNaN(column[row]) ? "NA" : String.valueOf(column[row]))
        .collect(Collectors.joining(","));
  }

  private void addVariable(String name, boolean declared) {
    Kind kind = drawKind();
    double[] cells = Arrays.stream(drawSignal()).map(kind.value()).toArray();
    if (drawOneIn(8)) {
      double missingFraction = chooseFrom(List.of(0.1, 0.6));
      Arrays.setAll(cells, row -> random.nextDouble() < missingFraction ? Double.NaN : cells[row]);
    }
    columns.put(name, cells);
    if (declared) {
      addOption("--family", name + "=" + chooseFrom(List.of(kind.families())));
    }
  }

  /** The common cause, nearly or exactly; or its square, or a step in it, or noise alone. */
  private double[] drawSignal() {
    double noise = chooseFrom(List.of(0.0, 1e-9, 1e-3, 0.3, 1.0));
    DoubleUnaryOperator link =
        chooseFrom(List.of(x -> x, x -> x, x -> -x, x -> x * x - 2, Math::signum, _ -> 0));
    return Arrays.stream(latentFactor)
        .map(x -> link.applyAsDouble(x) + noise * random.nextGaussian())
        .toArray();
  }

  private Kind drawKind() {
    double unit = drawUnit();
    double offset = chooseFrom(List.of(1e3, 1e6, 1e9, 1e13));
    String[] real = {"gaussian", "continuous", "ordinal"};
    String[] positive = {"gamma", "exponential", "gaussian", "continuous"};
    String[] count = {
      "poisson", "truncated-poisson", "sublinear-poisson", "negative-binomial", "count", "ordinal"
    };
    return chooseFrom(
        List.of(
            new Kind(x -> unit * x, real),
            new Kind(x -> unit * (offset + x), positive),
            new Kind(x -> unit * Math.exp(x), positive),
            new Kind(x -> unit * Math.exp(6 * x), positive),
            new Kind(x -> x > 1.7 ? 1e12 : x, real),
            new Kind(x -> x > 0 ? 1 : 0, "bernoulli", "ising", "categorical", "poisson"),
            new Kind(x -> x > 1.7 ? 1 : 0, "bernoulli", "gaussian", "exponential", "count"),
            new Kind(x -> Math.min(3, Math.floor(Math.abs(2 * x))), "categorical", "ordinal"),
            new Kind(x -> Math.floor(Math.exp(x)), count),
            new Kind(x -> Math.rint(Math.exp(13 + x)), count),
            new Kind(x -> Math.rint(5e6 + 3 * x), count),
            new Kind(x -> x > 1 ? Math.rint(1e6 * x) : 0, count)));
  }

  private void addAdjustments() {
    if (drawOneIn(5)) {
      columns.put("covariate", Arrays.stream(drawSignal()).map(drawKind().value()).toArray());
      addOption("--covariates", "covariate");
    }
    if (drawOneIn(10)) {
      columns.put("depth", drawPositiveValues(1));
      addOption("--offset", "depth");
    }
    if (drawOneIn(5)) {
      columns.put("weight", drawPositiveValues(chooseFrom(List.of(0.1, 2.0))));
      columns.get("weight")[0] *= random.nextInt(2);
      addOption("--weights", "weight");
    } else if (drawOneIn(10)) {
      columns.put(
          "copies", random.ints(latentFactor.length, 0, 1_000_000).asDoubleStream().toArray());
      addOption("--frequencies", "copies");
    }
  }

  private void addSelection() {
    options.addAll(
        chooseFrom(
            List.of(
                List.of(),
                List.of(),
                List.of("--order", "3"),
                List.of("--select", "ebic"),
                List.of("--select", "cv", "--folds", "3"),
                List.of("--select", "stars", "--subsamples", "4"),
                List.of("--lambda", "0.001"))));
  }

  private double[] drawPositiveValues(double logScale) {
    double unit = drawUnit();
    return Arrays.stream(drawSignal()).map(x -> unit * Math.exp(logScale * x)).toArray();
  }

  private double drawUnit() {
    return Math.pow(10, random.nextInt(-12, 13));
  }

  private void addOption(String name, String value) {
    options.addAll(List.of(name, value));
  }

  private boolean drawOneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private <T> T chooseFrom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
