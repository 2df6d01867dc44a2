package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.model.Block;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;

/**
 * A table that is ready to fit, and how it became so.
 *
 * @param decisions one for each column, in the table's order
 */
public record DescribedTable(Table table, Dataset dataset, List<ColumnDecision> decisions) {
  public DescribedTable {
    decisions = List.copyOf(decisions);
  }

  public DescribedTable withDataset(Dataset dataset) {
    return new DescribedTable(table, dataset, decisions);
  }

  /** The group of each variable that has one. */
  public Map<String, String> groups() {
    Map<String, String> groups = new LinkedHashMap<>();
    for (ColumnDecision decision : decisions) {
      if (decision.role() == Role.VARIABLE && !decision.entry().group().isEmpty()) {
        groups.put(decision.name(), decision.entry().group());
      }
    }
    return groups;
  }

  /** Sentences on how many rows and variables are used, and on what was left out. */
  public List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add(describeSize());
    List<String> covariates = new ArrayList<>(listNames(Role.COVARIATE));
    listNames(Role.OFFSET).forEach(name -> covariates.add("log " + name));
    if (!covariates.isEmpty()) {
      lines.add("Adjusted for " + Spelling.formatNames(covariates) + ".");
    }
    for (ColumnDecision decision : decisions) {
      if (decision.role() == Role.WEIGHTS || decision.role() == Role.FREQUENCIES) {
        lines.add("Weighted by '" + decision.name() + "', the table is " + decision.reason() + ".");
      }
      if (decision.role() == Role.SURVIVAL && decision.variable().isPresent()) {
        lines.add("'" + decision.name() + "' is a censored time: " + decision.reason() + ".");
      }
    }
    ClusterIndex clusters = dataset.clusters();
    if (clusters.isKnown()) {
      lines.add(describeClusters(clusters));
    }
    long missing = countMissingCells();
    if (missing > 0) {
      double percentage = 100.0 * missing / dataset.rows() / dataset.graph().size();
      lines.add(String.format(Locale.ROOT, "Missing cells: %d (%.1f%%).", missing, percentage));
    }
    lines.addAll(describeInferredOrders());
    lines.addAll(describeExclusions(decisions));
    return lines;
  }

  /** Whether variables outnumber rows, and the first column could be a list of variables. */
  public boolean mayBeTransposed() {
    return listNames(Role.VARIABLE).size() > table.rowCount()
        && RowIds.mayNameVariables(table.columns().getFirst());
  }

  /** One sentence for each reason that columns were left out. */
  static List<String> describeExclusions(List<ColumnDecision> decisions) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    for (ColumnDecision decision : decisions) {
      if (decision.role() == Role.LEFT_OUT) {
        byReason
            .computeIfAbsent(decision.reason().toString(), _ -> new ArrayList<>())
            .add(decision.name());
      }
    }
    List<String> lines = new ArrayList<>();
    byReason.forEach((reason, names) ->
        lines.add("Left out " + Spelling.formatNames(names) + " (" + reason + ")."));
    return lines;
  }

  private String describeClusters(ClusterIndex clusters) {
    int count = clusters.countClusters();
    if (clusters.isOfDuplicates()) {
      return (dataset.rows() - count)
          + " rows are copies of others. A row and its copies count once in tests and resamples.";
    }
    boolean isDetected =
        decisions.stream()
            .anyMatch(decision ->
                decision.name().equals(clusters.column())
                    && decision.reason().toString().equals(ClusterIds.REASON));
    return "By '"
        + clusters.column()
        + "', the rows "
        + (isDetected
            ? "form " + count + " clusters, which the tests of edges allow for."
            : "are repeated measures of " + count + (count == 1 ? " person." : " people."));
  }

  private List<String> describeInferredOrders() {
    Map<List<String>, List<String>> byOrder = new LinkedHashMap<>();
    for (ColumnDecision decision : decisions) {
      if (decision.reason().equals(ColumnClassifier.ORDERED_BY_DATA)) {
        byOrder
            .computeIfAbsent(
                decision.variable().orElseThrow().family().levels(), _ -> new ArrayList<>())
            .add(decision.name());
      }
    }
    List<String> lines = new ArrayList<>();
    byOrder.forEach((order, names) ->
        lines.add(
            "Ordered the labels of "
                + Spelling.formatNames(names)
                + " by their associations: "
                + String.join(" < ", order)
                + ". Their edges to other variables are signed in that direction."));
    return lines;
  }

  private String describeSize() {
    List<String> blocks = new ArrayList<>();
    for (Block block : dataset.graph().blocks()) {
      if (!block.covariates()) {
        blocks.add(block.variables().size() + " in " + block.name());
      }
    }
    int variables = listNames(Role.VARIABLE).size() + listNames(Role.SURVIVAL).size() / 2;
    return String.format(
        Locale.ROOT,
        "Used %d rows and %d variable%s%s.",
        table.rowCount(),
        variables,
        variables == 1 ? "" : "s",
        blocks.size() > 1 ? ": " + String.join(", ", blocks) : "");
  }

  private List<String> listNames(Role role) {
    return decisions.stream().filter(d -> d.role() == role).map(ColumnDecision::name).toList();
  }

  private long countMissingCells() {
    long missing = 0;
    for (double[] values : dataset.values()) {
      for (double value : values) {
        missing += Double.isNaN(value) ? 1 : 0;
      }
    }
    return missing;
  }
}
