package org.bdmrf.inference.moderation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/**
 * Which terms of more than two variables to look for.
 *
 * @param moderators the variables on which an edge's weight may depend; if none is named, any
 * @param order the most variables in a term: an edge's two ends, and its moderators
 */
public record Moderation(List<String> moderators, int order) implements Serializable {
  public static final int MAX_ORDER = 5;

  public Moderation {
    moderators = moderators.stream().distinct().toList();
    if (order < 3 || order > MAX_ORDER) {
      throw new InputException(
          "A moderated edge is a term of 3 to %d variables, so %s cannot be %d.",
          MAX_ORDER, Setting.ORDER, order);
    }
  }

  /** Each edge may depend on each of these variables. */
  public static Moderation by(String... moderators) {
    return new Moderation(List.of(moderators), 3);
  }

  /** Any variables may form a term, of at most {@code order} variables. */
  public static Moderation upTo(int order) {
    return new Moderation(List.of(), order);
  }

  /** Moves the named moderators out of each block, into a parent of it and of its children. */
  public Dataset arrange(Dataset data) {
    BlockGraph graph = data.graph();
    moderators.forEach(graph::indexOf);
    Map<String, String> moderatorBlockNames = new HashMap<>();
    List<Block> blocks = new ArrayList<>();
    for (Block block : graph.blocks()) {
      List<String> parents = new ArrayList<>(block.parents());
      block.parents().stream()
          .filter(moderatorBlockNames::containsKey)
          .map(moderatorBlockNames::get)
          .forEach(parents::add);
      List<Variable> moved = block.variables().stream().filter(this::isNamed).toList();
      List<Variable> remaining = block.variables().stream().filter(v -> !isNamed(v)).toList();
      if (moved.isEmpty() || remaining.isEmpty() || block.covariates() || block.given()) {
        blocks.add(block.withParents(parents));
        continue;
      }
      String name =
          graph.createUniqueBlockName(
              moderatorBlockNames.isEmpty() ? "moderators" : "moderators of " + block.name());
      moderatorBlockNames.put(block.name(), name);
      blocks.add(new Block(name, parents, moved));
      parents.add(name);
      blocks.add(new Block(block.name(), parents, remaining));
    }
    return data.withGraph(new BlockGraph(blocks));
  }

  private boolean isNamed(Variable variable) {
    return moderators.contains(variable.name());
  }
}
