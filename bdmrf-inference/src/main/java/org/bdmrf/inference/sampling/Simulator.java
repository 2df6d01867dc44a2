package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.factors.Closure;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/** Draws rows from a model that are effectively independent, block by block in the DAG's order. */
public final class Simulator implements Serializable {
  private static final int CELLS_PER_TASK = 1 << 19;
  private static final int MAX_ROWS_PER_TASK = 1024;
  private static final int MIN_ROWS_PER_TASK = 128;

  /**
   * How some linked variables are drawn.
   *
   * @param name "exact", "collapsed-gibbs", "collapsed-metropolis", a sampler's name or, for
   *     conditions on children, "independence-metropolis" or "exchange"
   * @param sweeps the sweeps or proposals spent on each row
   * @param rejections why each earlier strategy did not apply, in the order tried
   */
  public record ComponentSummary(
      List<String> variables, String name, int burnIn, int sweeps, List<Rejection> rejections)
      implements Serializable {}

  private record RowBatchTask(int index, int count) implements Task<Simulator, double[][]> {
    @Override
    public double[][] run(Simulator simulator) {
      return simulator.drawColumns(count, Seeds.stream(simulator.seed, 1, index));
    }
  }

  private final Factorization model;
  private final long seed;
  private final FixedValues fixed;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final SamplingStep step;
  private final List<ComponentSummary> componentSummaries;

  /**
   * Checks the model, and tunes any chains that it needs.
   *
   * @throws InputException if it cannot be shown to normalize, or its chains do not mix
   */
  public Simulator(Model source, SimulationSettings settings) {
    model = new Factorization(source);
    Normalizability.of(model).requireNormalizable();
    seed = settings.seed();
    fixed = FixedValues.of(model, settings);
    diagnostics.addAll(fixed.diagnostics());
    SamplingPlanner planner =
        new SamplingPlanner(model, settings.sampler(), fixed.state(), Seeds.stream(seed, 0));
    step = planner.planRow(fixed.findComponents(model));
    componentSummaries = List.copyOf(planner.summaries());
    diagnostics.addAll(planner.diagnostics());
  }

  public List<ComponentSummary> componentSummaries() {
    return componentSummaries;
  }

  public List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** A table in the user's units and labels. */
  public Table draw(int rowCount, Engine engine) {
    double[][] columns = new double[model.size()][Math.max(0, rowCount)];
    int[] filled = {0};
    run(
        rowCount,
        engine,
        batch -> {
          for (int variable = 0; variable < batch.length; variable++) {
            System.arraycopy(
                batch[variable], 0, columns[variable], filled[0], batch[variable].length);
          }
          filled[0] += batch[0].length;
        });
    return decodeTable(columns);
  }

  /** The same rows, passed to the sink in batches. */
  public void draw(int rowCount, Engine engine, Consumer<Table> sink) {
    run(rowCount, engine, batch -> sink.accept(decodeTable(batch)));
  }

  /** A table from the caller's generator, drawn on the calling thread. */
  public Table draw(int rowCount, RandomGenerator random) {
    return decodeTable(drawColumns(rowCount, random));
  }

  private void run(int rowCount, Engine engine, Consumer<double[][]> sink) {
    if (rowCount < 1) {
      throw new InputException("%s must be at least 1, not %d.", Setting.ROWS, rowCount);
    }
    int batchSize = Math.clamp(CELLS_PER_TASK / model.size(), MIN_ROWS_PER_TASK, MAX_ROWS_PER_TASK);
    List<RowBatchTask> tasks = new ArrayList<>();
    for (int remaining = rowCount; remaining > 0; remaining -= batchSize) {
      tasks.add(new RowBatchTask(tasks.size(), Math.min(batchSize, remaining)));
    }
    engine.run("Simulating", this, tasks, sink);
  }

  private double[][] drawColumns(int rowCount, RandomGenerator random) {
    ModelState state = fixed.state().copy();
    Runnable draw = step.open(state, random);
    double[][] columns = new double[model.size()][rowCount];
    for (int row = 0; row < rowCount; row++) {
      draw.run();
      for (int variable = 0; variable < columns.length; variable++) {
        columns[variable][row] = state.value(variable);
      }
    }
    return columns;
  }

  private Table decodeTable(double[][] values) {
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < values.length; index++) {
      List<Column> decoded = model.graph().variable(index).decodeColumns(values[index]);
      if (decoded.size() == 1 && decoded.getFirst() instanceof NumberColumn numbers) {
        Double fixedNumber = fixed.numbers().get(index);
        if (fixedNumber != null) {
          Arrays.fill(numbers.values(), fixedNumber);
        }
        if (!Arrays.stream(numbers.values()).allMatch(Double::isFinite)) {
          throw new InputException(Rejection.ofOverflow(numbers.name()).message());
        }
      }
      columns.addAll(decoded);
    }
    Table table = new Table("The simulated table", columns);
    for (DataStep dataStep : model.model().steps()) {
      if (dataStep instanceof Closure closure) {
        closure.rescaleRows(
            table, fixed.numbers().keySet().stream().map(model::name).collect(Collectors.toSet()));
      }
    }
    return table;
  }
}
