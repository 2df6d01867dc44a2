package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.specification.ColumnDecision;
import org.bdmrf.inference.specification.ColumnEntry;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.Role;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/** Builds the block of earlier copies, for the rows that have all their predecessors. */
record LagBlock(DescribedTable present, PredecessorIndex predecessors, int order) {
  DescribedTable attach() {
    Dataset data = present.dataset();
    int[] rows = findUsableRows();
    Dataset current = data.select(rows);
    String name = data.graph().createUniqueBlockName("past");
    Map<String, double[]> values = new HashMap<>();
    for (int v = 0; v < data.graph().size(); v++) {
      values.put(data.graph().variable(v).name(), current.values().get(v));
    }
    List<Variable> copies = new ArrayList<>();
    List<ColumnDecision> decisions = new ArrayList<>(present.decisions());

    for (int lag = 1; lag <= order; lag++) {

      Dataset lagged = data.select(predecessors.findPredecessors(rows, lag));
      for (ColumnDecision decision : present.decisions()) {
        if (decision.role() == Role.VARIABLE) {
          Variable copy = createLaggedCopy(decision.variable().orElseThrow(), lag);
          copies.add(copy);

          values.put(copy.name(), lagged.values().get(data.graph().indexOf(decision.name())));
          ColumnEntry entry =
              new ColumnEntry(
                  copy.name(), decision.entry().family(), name, decision.entry().group());
          decisions.add(
              new ColumnDecision(entry, 0, Role.VARIABLE, Optional.of(copy), Message.of("lagged")));
        }
      }
    }
    BlockGraph graph = new BlockGraph(addGivenBlock(data.graph().blocks(), name, copies));
    List<double[]> columns = graph.variables().stream().map(v -> values.get(v.name())).toList();
    return new DescribedTable(
        present.table().selectRows(rows),
        new Dataset(graph, columns, current.weights(), data.offsets(), current.clusters()),
        decisions);
  }

  private Variable createLaggedCopy(Variable variable, int lag) {
    String name = Lags.name(variable.name(), lag);
    if (present.dataset().graph().contains(name)) {
      throw new InputException(
          "%s already has a column '%s', which is what %s calls an earlier copy. Rename it, or"
              + " leave it out with %s.",
          present.table().source(), name, Setting.LAG, Setting.IGNORE);
    }
    return new Variable(name, variable.family(), variable.transform());
  }

  /** Adds a given block, as a child of the covariates and a parent of all that are predicted. */
  static List<Block> addGivenBlock(List<Block> others, String name, List<Variable> variables) {
    List<Block> blocks = new ArrayList<>(others);
    List<String> covariates = blocks.stream().filter(Block::covariates).map(Block::name).toList();
    blocks.replaceAll(block ->
        block.covariates() || block.given()
            ? block
            : block.withParents(Stream.concat(block.parents().stream(), Stream.of(name)).toList()));
    blocks.add(new Block(name, covariates, variables, false, true));
    return blocks;
  }

  /** A row with no answer at all is a missed occasion. */
  private int[] findUsableRows() {
    int[] rows = IntStream.range(0, present.table().rowCount()).filter(this::hasPast).toArray();
    if (rows.length < TableSpec.MIN_ROWS) {
      throw new InputException(
          "%s: only %d row(s) have %d predecessor(s) when rows pair %s. Lower %s, or check"
              + " %s, %s and %s; with one row a day, the day is the %s.",
          present.table().source(),
          rows.length,
          order,
          predecessors.rule(),
          Setting.LAG,
          Setting.TIME,
          Setting.DAY,
          Setting.PERSON,
          Setting.TIME);
    }
    return rows;
  }

  private boolean hasPast(int last) {
    int row = last;
    for (int lag = 0; lag <= order; lag++) {
      if (row < 0 || !hasObservation(row)) {
        return false;
      }
      row = predecessors.previous()[row];
    }
    return true;
  }

  private boolean hasObservation(int row) {
    Dataset data = present.dataset();
    return IntStream.range(0, data.graph().size())
        .filter(v -> !data.graph().isCovariate(v) && !data.graph().isGiven(v))
        .anyMatch(v -> !Double.isNaN(data.values().get(v)[row]));
  }
}
