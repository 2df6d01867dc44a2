package org.bdmrf.inference.settings;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Pointer;

/**
 * The children that may have a pointer, and the parents among which its targets are sought.
 *
 * @param byChild the names of each child's candidates
 */
public record PointerCandidates(Map<String, Set<String>> byChild) implements Serializable {
  public static final PointerCandidates NONE = new PointerCandidates(Map.of());

  public PointerCandidates {
    byChild = Map.copyOf(byChild);
  }

  /** Adds the candidates to those of each of the children. */
  public PointerCandidates with(Collection<String> children, Collection<String> candidates) {
    Map<String, Set<String>> extended = new HashMap<>(byChild);
    for (String child : children) {
      Set<String> union = new HashSet<>(byChild.getOrDefault(child, Set.of()));
      union.addAll(candidates);
      extended.put(child, Set.copyOf(union));
    }
    return new PointerCandidates(extended);
  }

  public boolean isEmpty() {
    return byChild.isEmpty();
  }

  /**
   * Rejects lagged data, and the first child, by name, that has a candidate which cannot be its
   * target.
   */
  public void validate(Dataset data) {
    if (!isEmpty() && data.clusters().lagIndex().order() > 0) {
      throw new InputException(
          "%s does not combine with %s; keep one.", Setting.POINTER, Setting.LAG);
    }
    BlockGraph graph = data.graph();
    for (String child : byChild.keySet().stream().sorted().toList()) {
      if (graph.variable(graph.indexOf(child)).family() instanceof CensoredFamily) {
        throw new InputException(
            "%s does not apply to '%s', which is censored.", Setting.POINTER, child);
      }
      byChild.getOrDefault(child, Set.of()).stream()
          .sorted()
          .forEach(candidate -> validatePair(graph, child, candidate));
    }
  }

  private static void validatePair(BlockGraph graph, String child, String candidate) {
    int index = graph.indexOf(candidate);
    if (candidate.equals(Pointer.NIL)) {
      throw new InputException(
          "'%s' is the target of a pointer that selects no variable. Rename that column.",
          candidate);
    }
    if (graph.isCovariate(index) || graph.isCovariate(graph.indexOf(child))) {
      throw new InputException(
          "%s pairs '%s' with '%s', but a covariate can be neither a child nor a candidate.",
          Setting.POINTER, child, candidate);
    }
    if (!graph.isParent(index, graph.indexOf(child))) {
      throw new InputException(
          "%s needs the candidate '%s' in a parent block of the child '%s'. List the candidates in an earlier %s.",
          Setting.POINTER, candidate, child, Setting.BLOCK);
    }
  }
}
