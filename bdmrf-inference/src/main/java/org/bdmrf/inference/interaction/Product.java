package org.bdmrf.inference.interaction;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.Pair;

/**
 * A possible term.
 *
 * @param members the variables, ascending, so that the last is in the term's own block
 * @param curved those of them that pass through a bounded function
 */
record Product(List<Integer> members, List<Integer> curved) implements Serializable {
  /** The members whose conditionals contain the term. */
  List<Integer> listOwnMembers(BlockGraph graph) {
    int block = graph.blockOf(members.getLast());
    return members.stream().filter(member -> graph.blockOf(member) == block).toList();
  }

  /** Those for which it is a predictor like any other. */
  List<Integer> listEnds(BlockGraph graph) {
    return listOwnMembers(graph).stream().filter(member -> !curved.contains(member)).toList();
  }

  /** The pairs that it links. */
  Set<Pair> listPairs(BlockGraph graph) {
    Set<Pair> pairs = new TreeSet<>();
    for (int node : listOwnMembers(graph)) {
      members.stream().filter(m -> m != node).forEach(other -> pairs.add(Pair.of(node, other)));
    }
    return pairs;
  }
}
