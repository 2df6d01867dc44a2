package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.bdmrf.family.CensoredFamily;

/** Whether, of two subjects, the one with the earlier event had the higher predicted hazard. */
final class Concordance implements Serializable {
  private record Subject(double value, double eta, double weight) implements Serializable {}

  private final List<Subject> subjects = new ArrayList<>();

  /** Takes a value of a {@link CensoredFamily}. */
  void add(double value, double eta, double weight) {
    subjects.add(new Subject(value, eta + 0.0, weight));
  }

  void addAll(Concordance other) {
    subjects.addAll(other.subjects);
  }

  /** 2 C - 1 for Harrell's C, so 0 is chance; NaN if no two subjects can be ordered. */
  double computeSomersD() {
    double[] etas = subjects.stream().mapToDouble(Subject::eta).sorted().distinct().toArray();
    // Latest first. A censoring is later than an event at the same time.
    List<Subject> ordered = new ArrayList<>(subjects);
    ordered.sort(
        Comparator.<Subject>comparingDouble(subject -> -CensoredFamily.getTime(subject.value()))
            .thenComparingDouble(Subject::value));
    // A Fenwick tree of the later subjects' weights, by the rank of their eta.
    double[] tree = new double[etas.length + 1];
    double excess = 0;
    double pairWeight = 0;
    int insertedCount = 0;
    for (Subject subject : ordered) {
      for (; ordered.get(insertedCount).value() != subject.value(); insertedCount++) {
        Subject later = ordered.get(insertedCount);
        for (int i = Arrays.binarySearch(etas, later.eta()) + 1; i < tree.length; i += i & -i) {
          tree[i] += later.weight();
        }
      }
      if (CensoredFamily.isEvent(subject.value())) {
        int rank = Arrays.binarySearch(etas, subject.eta());
        double total = sumLowest(tree, etas.length);
        excess += subject.weight() * (sumLowest(tree, rank) - total + sumLowest(tree, rank + 1));
        pairWeight += subject.weight() * total;
      }
    }
    return excess / pairWeight;
  }

  private static double sumLowest(double[] tree, int count) {
    double sum = 0;
    for (int i = count; i > 0; i -= i & -i) {
      sum += tree[i];
    }
    return sum;
  }
}
