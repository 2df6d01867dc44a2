package org.bdmrf.inference.replication;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/** Which variables and levels still vary among the rows of positive weight. */
public final class Variation {
  private Variation() {}

  public static boolean isConstant(Dataset data, int variable) {
    double[] values = data.values().get(variable);
    double[] weights = data.weights().values();
    double first = Double.NaN;
    for (int row = 0; row < values.length; row++) {
      if (weights[row] > 0 && !Double.isNaN(values[row])) {
        if (!Double.isNaN(first) && values[row] != first) {
          return false;
        }
        first = values[row];
      }
    }
    return true;
  }

  /** What the whole table has and a part of it lacks, in clauses. */
  public static List<String> describeLosses(Dataset fullData, Dataset resample) {
    List<String> losses = new ArrayList<>();
    for (int index = 0; index < fullData.graph().size(); index++) {
      Variable variable = fullData.graph().variable(index);
      List<String> levels = variable.family().levels();
      if (variable.name().equals(fullData.clusters().column())) {
        continue; // Resamples of clusters are meant to lack some.
      }
      if (isConstant(resample, index)) {
        if (!isConstant(fullData, index)) {
          losses.add("'" + variable.name() + "' was constant");
        }
      } else if (levels.size() > 2) {
        BitSet lost = findObservedLevels(fullData, index, levels.size());
        lost.andNot(findObservedLevels(resample, index, levels.size()));
        lost.stream()
            .mapToObj(
                level -> "'" + variable.name() + "' lacked the level '" + levels.get(level) + "'")
            .forEach(losses::add);
      }
    }
    return losses;
  }

  private static BitSet findObservedLevels(Dataset data, int variable, int levels) {
    double[] values = data.values().get(variable);
    double[] weights = data.weights().values();
    BitSet seen = new BitSet(levels);
    for (int row = 0; row < values.length && seen.nextClearBit(0) < levels; row++) {
      if (weights[row] > 0 && !Double.isNaN(values[row])) {
        seen.set((int) values[row]);
      }
    }
    return seen;
  }
}
