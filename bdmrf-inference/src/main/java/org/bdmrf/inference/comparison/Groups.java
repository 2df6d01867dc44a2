package org.bdmrf.inference.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.resampling.Cases;
import org.bdmrf.inference.resampling.GroupLabeling;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;

/**
 * The groups of rows to compare.
 *
 * @param labels each row's group; a row without one is left out
 * @param subjects whom each row describes, if some rows describe the same subject
 * @param paired whether subjects are meant to be in several groups
 */
public record Groups(LabelColumn labels, ClusterIndex subjects, boolean paired) {
  public static final int MAX_GROUP_COUNT = 12;
  public static final int MIN_CASE_COUNT = 5;

  /** Groups of rows. If the data are repeated measures, clusters change groups whole. */
  public static Groups by(Column labels) {
    return new Groups(labels.asLabels(), ClusterIndex.NONE, false);
  }

  /** The same subjects in each group, as before and after a treatment. */
  public Groups pairedBy(Column ids) {
    return new Groups(labels, ClusterIndex.of(ids), true);
  }

  /** These groups of the data's clusters, unless they are paired by other subjects. */
  Groups withClusters(ClusterIndex clusters) {
    return paired ? this : new Groups(labels, clusters, false);
  }

  public List<String> names() {
    return labels.levels();
  }

  /** The data without the rows that are in no group. */
  Dataset excludeUnlabeled(Dataset data) {
    if (labels.size() != data.rows()) {
      throw new InputException(
          "'%s' has %d rows, but the data have %d.", labels.name(), labels.size(), data.rows());
    }
    int[] kept =
        IntStream.range(0, data.rows()).map(row -> labels.isMissing(row) ? 0 : 1).toArray();
    return data.withWeights(data.weights().times(kept));
  }

  /** The cases' labels. Rejects groups that cannot be compared. */
  GroupLabeling buildLabeling(Cases cases) {
    int groups = names().size();
    if (groups < 2 || groups > MAX_GROUP_COUNT) {
      throw new InputException(
          "Column '%s' has %d different value%s, but %s needs 2 to %d groups. Choose another column, or recode this one.",
          labels.name(), groups, groups == 1 ? "" : "s", Setting.BY, MAX_GROUP_COUNT);
    }
    int[] codes =
        IntStream.range(0, cases.size()).map(i -> labels.codes()[cases.getRow(i)]).toArray();
    GroupLabeling labeling =
        subjects.isKnown()
            ? labelBySubject(subjects, cases, codes)
            : new GroupLabeling.Independent(codes, groups);
    for (int group = 0; group < groups; group++) {
      int size = Arrays.stream(labeling.getMembership(group)).sum();
      if (size < MIN_CASE_COUNT) {
        throw new InputException(
            "The group '%s' of column '%s' has %d row%s, and a network needs at least %d. Merge it with another, or empty those cells to leave the rows out.",
            names().get(group), labels.name(), size, size == 1 ? "" : "s", MIN_CASE_COUNT);
      }
    }
    return labeling;
  }

  List<Diagnostic> diagnose(GroupLabeling labeling) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    long unlabeledCount = IntStream.range(0, labels.size()).filter(labels::isMissing).count();
    if (unlabeledCount > 0) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.INPUT_INTERPRETED,
              "Rows left out because '%s' is empty: %d.",
              labels.name(),
              unlabeledCount));
    }
    if (paired
        && labeling instanceof GroupLabeling.BySubject exchanges
        && !exchanges.single().isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.RESAMPLING_LIMITATION,
              "Subjects that are in one group only: %d. They are kept, and exchange labels with each other.",
              exchanges.single().size()));
    }
    return diagnostics;
  }

  private GroupLabeling labelBySubject(ClusterIndex ids, Cases cases, int[] codes) {
    Map<Integer, IntStream.Builder> members = new LinkedHashMap<>();
    for (int index = 0; index < cases.size(); index++) {
      int subject = ids.clusterOfRow()[cases.getRow(index)];
      members.computeIfAbsent(subject, _ -> IntStream.builder()).add(index);
    }
    List<int[]> matched = new ArrayList<>();
    List<int[]> single = new ArrayList<>();
    for (IntStream.Builder builder : members.values()) {
      int[] subjectCases = builder.build().toArray();
      boolean inOneGroup =
          Arrays.stream(subjectCases).allMatch(index -> codes[index] == codes[subjectCases[0]]);
      (inOneGroup ? single : matched).add(subjectCases);
    }
    if (paired && matched.isEmpty()) {
      throw new InputException(
          "No value of '%s' occurs in two groups of '%s', so the rows are not paired. Drop %s, or name the column that identifies a subject.",
          ids.column(), labels.name(), Setting.PAIRED);
    }
    if (members.size() < MIN_CASE_COUNT) {
      throw new InputException(
          "Labels are exchanged between whole subjects, and '%s' names only %d; a test needs at least %d. For one person's diary, name no subject column.",
          ids.column(), members.size(), MIN_CASE_COUNT);
    }
    return new GroupLabeling.BySubject(codes, names().size(), matched, single);
  }
}
