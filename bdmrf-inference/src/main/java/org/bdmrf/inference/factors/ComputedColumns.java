package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;

/** Gaussian columns that were computed from a dataset, by name, and how they enter one. */
record ComputedColumns(List<Variable> variables, Map<String, double[]> values) {
  /** The variables keep the map's order. */
  static ComputedColumns of(Map<String, double[]> values) {
    FamilyProvider gaussian =
        Plugins.load(ComputedColumns.class.getClassLoader()).family("gaussian");
    List<Variable> variables = new ArrayList<>();
    values.forEach((name, column) -> {
      ColumnProfile profile =
          new ColumnProfile(new NumberColumn(name, column), ColumnProfile.Kind.CONTINUOUS);
      variables.add(new Variable(name, gaussian.estimate(profile, FamilyOptions.NONE)));
    });
    return new ComputedColumns(variables, values);
  }

  /** The preferred name, with primes appended until no variable has it. */
  static String createUniqueName(String preferredName, BlockGraph graph) {
    return graph.contains(preferredName)
        ? createUniqueName(preferredName + "'", graph)
        : preferredName;
  }

  /**
   * The dataset with these columns as a block of covariates. It is a parent of the blocks that pass
   * the test, and a child of the first one's covariates.
   */
  Dataset addAsCovariates(Dataset data, String blockName, Predicate<Block> isChild) {
    String name = data.graph().createUniqueBlockName(blockName);
    List<Block> blocks = new ArrayList<>();
    boolean added = false;
    for (Block block : data.graph().blocks()) {
      List<String> parents = new ArrayList<>(block.parents());
      if (isChild.test(block)) {
        if (!added) {
          List<String> covariates =
              blocks.stream()
                  .filter(Block::covariates)
                  .map(Block::name)
                  .filter(parents::contains)
                  .toList();
          blocks.add(new Block(name, covariates, variables, true));
          added = true;
        }
        parents.add(name);
      }
      blocks.add(block.withParents(parents));
    }
    return rebuild(data, new BlockGraph(blocks));
  }

  /** The dataset with these columns in place of those that have their names. */
  Dataset replaceIn(Dataset data) {
    List<Variable> replaced = new ArrayList<>(data.graph().variables());
    variables.forEach(variable -> replaced.set(data.graph().indexOf(variable.name()), variable));
    return rebuild(data, data.graph().withVariables(replaced));
  }

  private Dataset rebuild(Dataset data, BlockGraph graph) {
    List<double[]> columns = new ArrayList<>();
    for (Variable variable : graph.variables()) {
      double[] computed = values.get(variable.name());
      columns.add(
          computed != null ? computed : data.values().get(data.graph().indexOf(variable.name())));
    }
    return new Dataset(
        graph, columns, data.weights(), data.offsets(), data.clusters(), data.steps());
  }
}
