package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.ColumnDecision;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.NameSelector;
import org.bdmrf.inference.specification.Role;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/**
 * The modeled columns that have one value for each person, as age or sex has. They have no past,
 * and people's baselines absorb their effects. But they may still moderate edges.
 *
 * @param absorbed those to leave out
 * @param moderating those to keep
 */
record TimeInvariantColumns(Set<String> absorbed, Set<String> moderating) {
  /** Finds the columns. The moderators are lists of names and globs. */
  static TimeInvariantColumns of(DescribedTable described, String person, List<String> moderators) {
    Table table = described.table();
    List<String> names =
        described.dataset().graph().variables().stream().map(Variable::name).toList();
    Set<String> absorbed = new HashSet<>(names);
    absorbed.removeIf(name -> !isConstantWithin(table.column(person), table.column(name)));
    Set<String> moderating = new HashSet<>();
    for (String list : moderators) {
      List<String> columns = table.columns().stream().map(Column::name).toList();
      moderating.addAll(NameSelector.select(list, table.source(), "column", columns));
    }
    moderating.retainAll(absorbed);
    absorbed.removeAll(moderating);
    return new TimeInvariantColumns(absorbed, moderating);
  }

  boolean contains(String name) {
    return absorbed.contains(name) || moderating.contains(name);
  }

  /** Excludes these columns, except for the moderators, which become a given parent of the rest. */
  DescribedTable excludeFrom(DescribedTable described) {
    List<ColumnDecision> decisions =
        described.decisions().stream().map(this::reviseDecision).toList();
    if (decisions.stream().noneMatch(decision -> decision.role() == Role.VARIABLE)) {
      throw new InputException(
          "%s: no variable changes within a person, so none has a past. Drop %s, or check" + " %s.",
          described.table().source(), Setting.LAG, Setting.PERSON);
    }
    Dataset data = described.dataset();
    Set<String> offsets = new HashSet<>(data.offsets());
    offsets.removeIf(this::contains);
    Dataset kept = data.withGraph(new BlockGraph(rebuildBlocks(data.graph())));
    return new DescribedTable(
        described.table(),
        new Dataset(kept.graph(), kept.values(), kept.weights(), offsets, kept.clusters()),
        decisions);
  }

  private ColumnDecision reviseDecision(ColumnDecision decision) {
    if (absorbed.contains(decision.name())) {
      return new ColumnDecision(
          decision.entry(),
          decision.blockRank(),
          Role.LEFT_OUT,
          Optional.empty(),
          Message.of("constant for each person, so used only between people"));
    }
    return moderating.contains(decision.name())
        ? new ColumnDecision(
            decision.entry(), 0, Role.COVARIATE, decision.variable(), decision.reason())
        : decision;
  }

  /** The moderators form a given block, since a covariate's edges cannot be moderated. */
  private List<Block> rebuildBlocks(BlockGraph graph) {
    List<Block> blocks = new ArrayList<>();
    Set<String> emptyBlocks = new HashSet<>();
    for (Block block : graph.blocks()) {
      List<Variable> kept = block.variables().stream().filter(v -> !contains(v.name())).toList();
      if (kept.isEmpty()) {
        emptyBlocks.add(block.name());
      } else {
        List<String> parents =
            block.parents().stream().filter(p -> !emptyBlocks.contains(p)).toList();
        blocks.add(block.withVariables(kept).withParents(parents));
      }
    }
    List<Variable> given =
        graph.variables().stream().filter(v -> moderating.contains(v.name())).toList();
    return given.isEmpty()
        ? blocks
        : LagBlock.addGivenBlock(blocks, graph.createUniqueBlockName("traits"), given);
  }

  private static boolean isConstantWithin(Column personIds, Column column) {
    Map<String, String> values = new HashMap<>();
    for (int row = 0; row < column.size(); row++) {
      if (!column.isMissing(row) && !personIds.isMissing(row)) {
        String earlier = values.put(personIds.formatCell(row), column.formatCell(row));
        if (earlier != null && !earlier.equals(column.formatCell(row))) {
          return false;
        }
      }
    }
    return true;
  }
}
