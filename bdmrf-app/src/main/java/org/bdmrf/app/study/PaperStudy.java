package org.bdmrf.app.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.order.BlockDirection;
import org.bdmrf.inference.order.BlockOrdering;
import org.bdmrf.inference.order.OrderRanking;
import org.bdmrf.inference.recovery.Recovery;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** Runs the simulations behind the paper's Figures 4 to 6, and tests its Theorem 8. */
public final class PaperStudy {
  private static final int MAX_REPLICATES = 1000;
  private static final int[] SIZES = {50, 72, 100, 200};
  private static final int[] SIDES = {4, 6, 8};
  private static final int[] RECOVERY_SIZES = {500, 1000, 1500, 2000, 3000, 4000, 6000};
  private static final int[] ORDER_SIZES = {200, 1000, 3000, 6000, 10_000};
  private static final double[] LAMBDAS =
      IntStream.range(0, 30).mapToDouble(step -> 1.5 * Math.pow(0.85, step)).toArray();

  /** The constant M in the theorem's penalty, M sqrt(log p / n). */
  private static final double PENALTY_CONSTANT = 3;

  /** One table's recovery, with the blocks that the estimator is told. */
  private record Trial(Dataset data, Model truth, double[] lambdas)
      implements Task<Estimator, List<Recovery>> {
    @Override
    public List<Recovery> run(Estimator estimator) {
      return Recovery.evaluatePath(data, truth, estimator, lambdas);
    }
  }

  private final LatticeScenarios models;
  private final Estimator estimator;
  private final Engine engine;
  private final long seed;
  private final int replicates;

  public PaperStudy(
      Plugins plugins, Estimator estimator, Engine engine, long seed, int replicates) {
    if (replicates < 1 || replicates > MAX_REPLICATES) {
      throw new InputException(
          "The replicates must be from 1 to %d, not %d.", MAX_REPLICATES, replicates);
    }
    models = new LatticeScenarios(plugins);
    this.estimator = estimator;
    this.engine = engine;
    this.seed = seed;
    this.replicates = replicates;
  }

  public Chart twoBlocks() {
    return chartByRowCount("figure-4", models.twoBlocks());
  }

  public Chart threeBlocks() {
    return chartByRowCount("figure-5", models.threeBlocks());
  }

  /** Each Gaussian-Ising model, estimated under each of the three orders. */
  public Chart unknownOrder() {
    List<Chart.Panel> panels = new ArrayList<>();
    Map<String, Model> orders = models.gaussianIsing();
    for (Map.Entry<String, Model> truth : orders.entrySet()) {
      Table table = draw(truth.getValue(), SIZES);
      List<LineChart.Line> lines = new ArrayList<>();
      for (int rows : new int[] {200, 50}) {
        orders.forEach((order, assumed) ->
            lines.add(
                computeRocCurve(
                    order + ", n = " + rows,
                    trials(table, rows, assumed.graph(), truth.getValue(), LAMBDAS))));
      }
      panels.add(new Chart.Panel("Truth: " + truth.getKey(), lines));
    }
    return drawRocFigure("figure-6", panels, orders.size());
  }

  /** What {@link BlockOrdering} says of each Gaussian-Ising model, against the number of rows. */
  public Chart learnedOrder() {
    Map<String, Model> truths = models.gaussianIsing();
    BlockGraph blocks = List.copyOf(truths.values()).getLast().graph();
    double[] sizes = Arrays.stream(ORDER_SIZES).asDoubleStream().toArray();
    List<Chart.Panel> panels = new ArrayList<>();
    truths.forEach((title, truth) -> {
      Table table = draw(truth, ORDER_SIZES);
      List<String> order = truth.graph().blocks().stream().map(Block::name).toList();
      double[][] counts = new double[3][sizes.length];
      for (int size = 0; size < sizes.length; size++) {
        for (Table sample : splitReplicates(table, ORDER_SIZES[size])) {
          OrderRanking ranking =
              new BlockOrdering(Dataset.of(blocks, sample), List.of())
                  .rank(FitSettings.DEFAULT.withoutAdjustments(), engine.localWithoutProgress());
          boolean isTrue =
              ranking.best().directed() ? ranking.best().blocks().equals(order) : order.size() == 1;
          counts[0][size] += isTrue ? 1 : 0;
          if (ranking.directions().getFirst().verdict() == BlockDirection.Conclusion.DIRECTED) {
            counts[isTrue ? 1 : 2][size]++;
          }
        }
      }
      List<String> labels =
          List.of("Truth ranked first", "Right direction claimed", "Wrong direction claimed");
      panels.add(
          new Chart.Panel(
              "Truth: " + title,
              IntStream.range(0, counts.length)
                  .mapToObj(line ->
                      new LineChart.Line(
                          labels.get(line),
                          sizes,
                          Arrays.stream(counts[line]).map(count -> count / replicates).toArray()))
                  .toList()));
    });
    return new Chart("figure-6-order", "Rows", "Fraction of tables", panels, 3);
  }

  /** How often the whole graph is right, against the number of rows. */
  public Chart exactRecovery() {
    List<LineChart.Line> lines = new ArrayList<>();
    double[] sizes = Arrays.stream(RECOVERY_SIZES).asDoubleStream().toArray();
    for (int side : SIDES) {
      Model truth = models.ofSide(side);
      Table table = draw(truth, RECOVERY_SIZES);
      double[] fractions =
          Arrays.stream(RECOVERY_SIZES)
              .mapToDouble(rows -> computeExactFraction(table, rows, truth))
              .toArray();
      lines.add(new LineChart.Line("p = " + truth.graph().size(), sizes, fractions));
    }
    List<Chart.Panel> panel = List.of(new Chart.Panel("Gaussian CRF, Ising MRF", lines));
    return new Chart("theorem-8", "Rows", "Fraction recovered exactly", panel, lines.size());
  }

  private double computeExactFraction(Table table, int rows, Model truth) {
    double lambda = PENALTY_CONSTANT * Math.sqrt(Math.log(truth.graph().size()) / rows);
    List<List<Recovery>> trials = trials(table, rows, truth.graph(), truth, lambda);
    return (double) trials.stream().filter(trial -> trial.getFirst().isExact()).count()
        / replicates;
  }

  private Chart chartByRowCount(String name, Map<String, Model> truths) {
    List<Chart.Panel> panels = new ArrayList<>();
    truths.forEach((title, truth) -> {
      Table table = draw(truth, SIZES);
      List<LineChart.Line> lines =
          Arrays.stream(SIZES)
              .mapToObj(rows ->
                  computeRocCurve(
                      "n = " + rows, trials(table, rows, truth.graph(), truth, LAMBDAS)))
              .toList();
      panels.add(new Chart.Panel(title, lines));
    });
    return drawRocFigure(name, panels, SIZES.length);
  }

  /** Enough rows for every replicate at the greatest size. */
  private Table draw(Model truth, int[] sizes) {
    Simulator simulator = new Simulator(truth, SimulationSettings.DEFAULT.withSeed(seed));
    return simulator.draw(replicates * sizes[sizes.length - 1], engine);
  }

  private List<List<Recovery>> trials(
      Table table, int rows, BlockGraph assumed, Model truth, double... lambdas) {
    List<Trial> trials =
        splitReplicates(table, rows).stream()
            .map(sample -> new Trial(Dataset.of(assumed, sample), truth, lambdas))
            .toList();
    return engine.map("Estimating", estimator, trials);
  }

  /** Each replicate's first rows. */
  private List<Table> splitReplicates(Table table, int rows) {
    return IntStream.range(0, replicates)
        .map(replicate -> replicate * (table.rowCount() / replicates))
        .mapToObj(first -> table.selectRows(IntStream.range(first, first + rows).toArray()))
        .toList();
  }

  /** The rates averaged at each penalty, and joined to the two corners by straight lines. */
  private static LineChart.Line computeRocCurve(String label, List<List<Recovery>> trials) {
    double[] x = new double[LAMBDAS.length + 2];
    double[] y = new double[x.length];
    for (List<Recovery> trial : trials) {
      for (int step = 0; step < trial.size(); step++) {
        x[step + 1] += trial.get(step).falsePositiveRate() / trials.size();
        y[step + 1] += trial.get(step).truePositiveRate() / trials.size();
      }
    }
    x[x.length - 1] = 1;
    y[y.length - 1] = 1;
    return new LineChart.Line(label, x, y);
  }

  private static Chart drawRocFigure(String name, List<Chart.Panel> panels, int colorCount) {
    return new Chart(name, "False positive rate", "True positive rate", panels, colorCount);
  }
}
