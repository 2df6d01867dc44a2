package org.bdmrf.mixedmarkov.learning;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.model.AddressVariable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.model.RegularVariable;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.model.StatePosterior;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** The exact distribution of each variable given each row of a table. */
public final class RowPosteriors {
  private final MixedMarkovModel model;
  private final Table data;

  /** By row, variable and state. */
  private final List<double[][]> marginals;

  /** Equal rows are solved once. An empty cell, or a variable without a column, is summed over. */
  public RowPosteriors(MixedMarkovModel model, Table data, Engine engine) {
    this.model = model;
    this.data = data;
    int[][] rows = Observations.readStates(data, model);
    String source = data.source();
    Map<IntBuffer, Integer> taskIndexes = new HashMap<>();
    List<Task<MixedMarkovModel, double[][]>> tasks = new ArrayList<>();
    int[] taskOfRow = new int[rows.length];
    for (int row = 0; row < rows.length; row++) {
      int[] states = rows[row];
      int number = row + 1;
      taskOfRow[row] = taskIndexes.computeIfAbsent(IntBuffer.wrap(states), _ -> tasks.size());
      if (taskOfRow[row] == tasks.size()) {
        tasks.add(shared -> solveRow(new Posterior(shared, states), source, number));
      }
    }
    List<double[][]> answers = engine.map("Predicting", model, tasks);
    marginals = Arrays.stream(taskOfRow).mapToObj(answers::get).toList();
  }

  /** The regular variables, in the layout of {@link #tabulatePointers}. */
  public Table tabulateStates() {
    return tabulate(RegularVariable.class);
  }

  /** The address variables, each under its own name. */
  public Table tabulatePointers() {
    return tabulate(AddressVariable.class);
  }

  private Table tabulate(Class<? extends Node> kind) {
    List<StatePosterior> posteriors = new ArrayList<>();
    for (Node node : model.variables()) {
      if (kind.isInstance(node)) {
        int variable = model.indexOf(node.name());
        double[][] probabilities =
            marginals.stream().map(row -> row[variable]).toArray(double[][]::new);
        posteriors.add(new StatePosterior(node.name(), node.states(), probabilities));
      }
    }
    return StatePosterior.tabulate(data, model::has, posteriors);
  }

  private static double[][] solveRow(Posterior row, String source, int number) {
    try {
      return new Inference(row, Method.EXACT, SamplingSettings.DEFAULT, Engine.sequential())
          .marginals()
          .probabilities();
    } catch (InputException e) {
      throw new InputException("%s, row %d: %s", source, number, e.message());
    }
  }
}
