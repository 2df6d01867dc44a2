package org.bdmrf.inference.learning;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;

/**
 * Puts each block's variables in the order of their names, so that column order changes nothing.
 */
final class NameOrder {
  private NameOrder() {}

  static Dataset sort(Dataset data) {
    BlockGraph graph = data.graph();
    List<Integer> order = IntStream.range(0, graph.size()).boxed().collect(Collectors.toList());
    order.sort(
        Comparator.comparingInt(graph::blockOf)
            .thenComparing(index -> graph.variable(index).name()));
    return data.withGraph(graph.withVariables(order.stream().map(graph::variable).toList()));
  }

  /** A model with the variable order and the steps of the original dataset. */
  static Model restore(Model model, Dataset original) {
    BlockGraph order = original.graph();
    List<Integer> indexes =
        order.variables().stream().map(variable -> model.graph().indexOf(variable.name())).toList();
    return new Model(
        order.withVariables(indexes.stream().map(model.graph()::variable).toList()),
        indexes.stream().map(model.intercepts()::get).toList(),
        model.terms(),
        model.provenance(),
        original.steps());
  }
}
