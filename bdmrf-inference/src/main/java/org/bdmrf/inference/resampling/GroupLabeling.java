package org.bdmrf.inference.resampling;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.Variates;

/** The group of each row, and the ways in which labels may be exchanged if groups do not differ. */
public sealed interface GroupLabeling extends Serializable {
  /** Each row's group, from 0. */
  int[] labels();

  int groupCount();

  GroupLabeling shuffled(RandomGenerator random);

  /** One for each row of the group, and zero for the others. */
  default int[] getMembership(int group) {
    return Arrays.stream(labels()).map(label -> label == group ? 1 : 0).toArray();
  }

  /** Any row could have had any other's label. */
  record Independent(int[] labels, int groupCount) implements GroupLabeling {
    @Override
    public GroupLabeling shuffled(RandomGenerator random) {
      int[] order = Variates.drawPermutation(labels.length, random);
      return new Independent(Arrays.stream(order).map(row -> labels[row]).toArray(), groupCount);
    }
  }

  /**
   * A subject's rows in one group move together.
   *
   * @param matched the rows of each subject that is in several groups, and exchanges its own labels
   * @param single the rows of each subject that is in one, and exchanges labels with others like it
   */
  record BySubject(int[] labels, int groupCount, List<int[]> matched, List<int[]> single)
      implements GroupLabeling {
    @Override
    public GroupLabeling shuffled(RandomGenerator random) {
      int[] shuffled = labels.clone();
      for (int[] rows : matched) {
        int[] subjectLabels =
            Arrays.stream(rows).map(row -> labels[row]).distinct().sorted().toArray();
        int[] order = Variates.drawPermutation(subjectLabels.length, random);
        for (int row : rows) {
          shuffled[row] = subjectLabels[order[Arrays.binarySearch(subjectLabels, labels[row])]];
        }
      }
      int[] donors = Variates.drawPermutation(single.size(), random);
      for (int subject = 0; subject < donors.length; subject++) {
        for (int row : single.get(subject)) {
          shuffled[row] = labels[single.get(donors[subject])[0]];
        }
      }
      return new BySubject(shuffled, groupCount, matched, single);
    }
  }
}
