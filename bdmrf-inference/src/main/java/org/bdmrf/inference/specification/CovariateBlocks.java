package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.bdmrf.model.Block;
import org.bdmrf.model.Variable;

/**
 * Arranges the covariates in blocks. Regressing a variable on anything costs the cube of its
 * levels, so one with many is a parent of the other covariates, and never their neighbor.
 */
final class CovariateBlocks {
  private static final int MAX_LEVELS_IN_SHARED_BLOCK = 12;

  private CovariateBlocks() {}

  /**
   * The blocks, each a parent of all that follow.
   *
   * @param reservedNames the names of the user's blocks
   */
  static List<Block> of(List<Variable> covariates, Set<String> reservedNames) {
    List<List<Variable>> groups = new ArrayList<>();
    covariates.stream()
        .filter(CovariateBlocks::hasManyLevels)
        .sorted(
            Comparator.<Variable>comparingInt(covariate -> -covariate.family().dimension())
                .thenComparing(Variable::name))
        .forEach(covariate -> groups.add(List.of(covariate)));
    groups.add(covariates.stream().filter(covariate -> !hasManyLevels(covariate)).toList());
    groups.removeIf(List::isEmpty);
    List<Block> blocks = new ArrayList<>();
    for (List<Variable> group : groups) {
      List<String> parents = blocks.stream().map(Block::name).toList();
      String name =
          blocks.size() < groups.size() - 1
              ? "covariate " + group.getFirst().name()
              : reservedNames.contains("covariates") ? "adjusted for" : "covariates";
      while (reservedNames.contains(name) || parents.contains(name)) {
        name += "'";
      }
      blocks.add(new Block(name, parents, group, true));
    }
    return blocks;
  }

  private static boolean hasManyLevels(Variable covariate) {
    return covariate.family().dimension() > MAX_LEVELS_IN_SHARED_BLOCK;
  }
}
