package org.bdmrf.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.data.InputException;

/** The block DAG. Blocks are in topological order, and variables are indexed in block order. */
public final class BlockGraph implements Serializable {
  private final List<Block> blocks;
  private final List<Variable> variables;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final int[] blockOf;
  private final boolean[][] isParent;

  /** Keeps the blocks' order as far as their parents allow; rejects cycles and repeated names. */
  public BlockGraph(List<Block> blocks) {
    this.blocks = sortTopologically(blocks);
    variables = this.blocks.stream().flatMap(block -> block.variables().stream()).toList();
    blockOf = new int[variables.size()];
    isParent = new boolean[blocks.size()][blocks.size()];
    for (int b = 0; b < blocks.size(); b++) {
      Block block = this.blocks.get(b);
      for (Variable variable : block.variables()) {
        blockOf[indexes.size()] = b;
        if (indexes.putIfAbsent(variable.name(), indexes.size()) != null) {
          throw new InputException(
              "The variable '%s' is listed twice; keep it once, in one block.", variable.name());
        }
      }
      for (int earlier = 0; earlier < b; earlier++) {
        isParent[earlier][b] = block.parents().contains(this.blocks.get(earlier).name());
      }
    }
  }

  public List<Block> blocks() {
    return blocks;
  }

  public List<Variable> variables() {
    return variables;
  }

  public Variable variable(int index) {
    return variables.get(index);
  }

  public int size() {
    return variables.size();
  }

  public boolean contains(String variable) {
    return indexes.containsKey(variable);
  }

  public int indexOf(String variable) {
    Integer index = indexes.get(variable);
    if (index == null) {
      throw new InputException("There is no variable '%s'; check its spelling.", variable);
    }
    return index;
  }

  /** The index of a variable's block. */
  public int blockOf(int variable) {
    return blockOf[variable];
  }

  public boolean isCovariate(int variable) {
    return blocks.get(blockOf[variable]).covariates();
  }

  public boolean isGiven(int variable) {
    return blocks.get(blockOf[variable]).given();
  }

  /** A name for a new block: the preferred name, with primes appended until it is unique. */
  public String createUniqueBlockName(String preferredName) {
    boolean taken = blocks.stream().anyMatch(block -> block.name().equals(preferredName));
    return taken ? createUniqueBlockName(preferredName + "'") : preferredName;
  }

  /** Whether a directed edge may run from one variable to the other. */
  public boolean isParent(int from, int to) {
    return isParent[blockOf[from]][blockOf[to]];
  }

  /** The same blocks, with each variable replaced by the one of its index. */
  public BlockGraph withVariables(List<Variable> replacements) {
    List<Block> replaced = new ArrayList<>();
    int start = 0;
    for (Block block : blocks) {
      int end = start + block.variables().size();
      List<Variable> members = replacements.subList(start, end);
      replaced.add(block.withVariables(members));
      start = end;
    }
    return new BlockGraph(replaced);
  }

  private static List<Block> sortTopologically(List<Block> blocks) {
    Map<String, Block> pending = new LinkedHashMap<>();
    for (Block block : blocks) {
      if (pending.put(block.name(), block) != null) {
        throw new InputException("Two blocks are named '%s'; rename one.", block.name());
      }
    }
    for (Block block : blocks) {
      for (String parent : block.parents()) {
        if (!pending.containsKey(parent)) {
          throw new InputException(
              "Block '%s' has the parent '%s', which is no block. The blocks are: %s.",
              block.name(), parent, String.join(", ", pending.keySet()));
        }
      }
    }
    List<Block> ordered = new ArrayList<>();
    while (!pending.isEmpty()) {
      Block next =
          pending.values().stream()
              .filter(block -> block.parents().stream().noneMatch(pending::containsKey))
              .findFirst()
              .orElseThrow(() -> createCycleException(pending));
      pending.remove(next.name());
      ordered.add(next);
    }
    return List.copyOf(ordered);
  }

  private static InputException createCycleException(Map<String, Block> pending) {
    List<String> path = new ArrayList<>();
    String name = pending.keySet().iterator().next();
    while (!path.contains(name)) {
      path.add(name);
      List<String> parents = Objects.requireNonNull(pending.get(name)).parents();
      name = parents.stream().filter(pending::containsKey).findFirst().orElseThrow();
    }
    return new InputException(
        "The blocks form a cycle: %s <- %s. Remove one of these parents.",
        String.join(" <- ", path.subList(path.indexOf(name), path.size())), name);
  }
}
