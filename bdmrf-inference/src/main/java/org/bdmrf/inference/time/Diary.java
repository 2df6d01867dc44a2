package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.autoregression.PersonLevelData;
import org.bdmrf.inference.specification.ColumnDecision;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.Role;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.registry.Plugins;

/**
 * A table that is ready for its lagged copies: it has a {@link LagIndex} and, where people can be
 * told from the past, their {@link Baselines} and no time-invariant variable.
 *
 * @param summary sentences on what is used, and on what the networks are adjusted for
 */
record Diary(DescribedTable described, List<String> summary) {
  /** One predicted row per person cannot separate their baseline from the effect of their past. */
  private static final double MIN_PREDICTED_ROWS_PER_PERSON = 1.5;

  /** With fewer people, a test of their means has no power at any strength. */
  private static final int MIN_PERSON_COUNT_FOR_BETWEEN_NETWORK = 10;

  static Diary describe(
      Lags lags, DescribedTable all, PredecessorIndex predecessors, Plugins plugins) {
    Timeline timeline = lags.timeline();
    Table table = all.table();
    ClusterIndex people = findPeople(timeline, all);
    List<String> personIds =
        people.isKnown() ? table.column(timeline.person()).asLabels().levels() : List.of();
    TimeInvariantColumns invariants =
        personIds.size() > 1 && supportsBaselines(people, predecessors, lags.order())
            ? TimeInvariantColumns.of(all, timeline.person(), lags.moderators())
            : null;
    DescribedTable varying = invariants == null ? all : invariants.excludeFrom(all);
    TimeColumn times = timeline.computePositions(table);
    TimeEffects effects =
        lags.removesTrends()
            ? TimeEffects.of(
                times, times.dates() || !timeline.day().isEmpty(), timeline.indexPeople(table))
            : TimeEffects.NONE;
    LagIndex index =
        new LagIndex(
            listNames(varying, lags.order()),
            times.values(),
            effects.occasions(),
            effects.trends(),
            invariants == null ? "" : varying.dataset().graph().createUniqueBlockName("baselines"),
            invariants == null ? List.of() : personIds,
            null,
            0,
            plugins.family("gaussian").create(FamilyOptions.NONE));
    if (invariants == null) {
      return new Diary(
          Timeline.withClusters(all, people.withLagIndex(index)), summarize(all, effects.names()));
    }
    people = people.withBaselines();
    if (personIds.size() >= MIN_PERSON_COUNT_FOR_BETWEEN_NETWORK) {
      Dataset rows = all.dataset().withClusters(people.withLagIndex(index));
      index =
          index.withPersonLevelData(
              PersonLevelData.of(rows, invariants::contains),
              PersonLevelData.countRowsPerPerson(rows));
    }
    Dataset data = varying.dataset().withClusters(people.withLagIndex(index));
    return new Diary(
        varying.withDataset(new Baselines(timeline).addTo(data, table)),
        summarize(
            varying,
            Stream.concat(Stream.of("each person's mean"), effects.names().stream()).toList()));
  }

  private static ClusterIndex findPeople(Timeline timeline, DescribedTable described) {
    ClusterIndex found = described.dataset().clusters();
    if (found.isOfDuplicates()) {
      return ClusterIndex.NONE; // Their pasts differ.
    }
    if (timeline.person().isEmpty() && found.isKnown()) {
      throw new InputException(
          "%s: '%s' seems to name several people, whose rows would follow each other. Give it as %s, or pass %s if all rows are one person's.",
          described.table().source(), found.column(), Setting.PERSON, Setting.INDEPENDENT_ROWS);
    }
    return found;
  }

  private static boolean supportsBaselines(
      ClusterIndex people, PredecessorIndex predecessors, int order) {
    int[] rows = IntStream.range(0, people.clusterOfRow().length).toArray();
    int[] earliest = predecessors.findPredecessors(rows, order);
    int[] predicted = Arrays.stream(rows).filter(row -> earliest[row] >= 0).toArray();
    return predicted.length
        >= MIN_PREDICTED_ROWS_PER_PERSON * people.select(predicted).countClusters();
  }

  private static List<List<String>> listNames(DescribedTable described, int order) {
    List<String> present =
        described.decisions().stream()
            .filter(decision -> decision.role() == Role.VARIABLE)
            .map(ColumnDecision::name)
            .sorted()
            .toList();
    return IntStream.rangeClosed(0, order)
        .mapToObj(
            lag -> lag == 0 ? present : present.stream().map(name -> Lags.name(name, lag)).toList())
        .toList();
  }

  private static List<String> summarize(DescribedTable described, List<String> effects) {
    List<String> lines = new ArrayList<>(described.summary());
    if (!effects.isEmpty()) {
      lines.add("Removed from every variable: " + String.join(", ", effects) + ".");
    }
    return lines;
  }
}
