package org.bdmrf.io.graph;

import java.util.HashMap;
import java.util.Map;

/** The heading of each column that a reader sees, and what the column means. */
public final class Glossary {
  /** A heading, and its definition or "". */
  public record Entry(String heading, String definition) {}

  /**
   * A line for each column: its name, its heading and its definition. "node." marks a meaning in
   * tables of nodes.
   */
  private static final String TEXT =
      """
      strength|Strength|How closely two variables go together given all the others, from −1 to 1. Between Gaussian variables it is the partial correlation.
      weight|Weight|The model's coefficient, in the variables' own units.
      q_value|q-value|Of the findings with this much evidence or more, the expected fraction that is false.
      p_value|p-value|The chance of this much evidence if there were no effect, without a correction for the number of tests.
      adjusted_p_value|Adjusted p-value|The p-value after a correction for all tests in the table.
      stability|Stability|The fraction of subsamples that select the edge.
      probability|Probability|The fraction of rows in which the pointer selects this target.
      lag|Lag|How many occasions earlier the first variable was measured.
      weight_sd|SD between people|How much the weight differs from person to person.
      weight_lower|Weight, lower limit|
      weight_upper|Weight, upper limit|
      strength_lower|Strength, lower limit|The limits are those of the 95% bootstrap interval.
      strength_upper|Strength, upper limit|
      inclusion|Inclusion|The fraction of bootstrap samples that select the edge.
      community|Community|Variables that are linked more strongly to each other than to the rest, numbered by size.
      factor|Factor|A hidden cause that many variables share.
      node.factor|Factor|The hidden factor on which the variable loads most, if any loading exceeds 0.3.
      block|Block|Edges are undirected within a block, and run from an earlier block to a later one.
      family|Family|The distribution that models the variable, given its neighbors.
      censored|Censored|A time to an event. A positive edge raises its hazard, and so shortens the time.
      coded_one|Counts as 1|Of two levels, the one that a positive edge makes more likely.
      predictability|Predictability|How well the neighbors predict the variable, from 0 to 1. It is the dark part of the node's ring.
      held_out_predictability|Held-out predictability|The same in rows that the fit did not see.
      node.strength|Strength|The sum of the absolute strengths of the node's edges.
      expected_influence|Expected influence|The sum of the strengths with their signs.
      closeness|Closeness|How short the paths to the other nodes are, a strong edge being short.
      betweenness|Betweenness|How many shortest paths pass through the node.
      bridge_strength|Bridge strength|A bridge measure counts only the edges or paths that leave the node's group.
      in_strength|In-strength|A measure over the arrows that end at the node.
      out_strength|Out-strength|A measure over the arrows that start at the node.
      in_expected_influence|Expected influence, in|
      out_expected_influence|Expected influence, out|
      in_closeness|In-closeness|
      cs_coefficient|CS coefficient|The fraction of rows that can be dropped before the order of the nodes changes much.
      fit_p_value|Fit, p-value|The test of the variable's conditional distribution; a small value shows a misfit.
      fit_q_value|Fit, q-value|
      fit_effect_size|Fit, Cohen's w|
      effect_size|Cohen's w|The size of the misfit, net of what chance gives.
      loading|Loading|The variable's change for one standard deviation of the factor, in its own standard deviations.
      total_strength|Total strength|With the paths through other variables.
      total_standard_error|Standard error of total|
      total_q_value|q-value of total|
      direct_strength|Direct strength|Given the other variables, as in the network.
      direct_q_value|q-value of direct|
      log_standard_error|Standard error of the log|
      hazard_ratio|Hazard ratio|The factor by which the rate of events changes; above 1, events come sooner.
      lower|Lower limit|The limits are those of the 95% interval.
      upper|Upper limit|
      score_difference|Score difference|How much worse than the best order, by the extended BIC.
      """;

  private static final Map<String, Entry> ENTRIES = parseEntries();

  private Glossary() {}

  /** The entry of a column. The heading of an unlisted one is its name as words. */
  public static Entry getEntry(String column) {
    String words =
        column.matches("[a-z][a-z0-9_ -]*")
            ? Character.toUpperCase(column.charAt(0)) + column.substring(1).replace('_', ' ')
            : column;
    return ENTRIES.getOrDefault(column, new Entry(words, ""));
  }

  /** The entry of a column in a table of nodes. */
  public static Entry getNodeEntry(String column) {
    return ENTRIES.getOrDefault("node." + column, getEntry(column));
  }

  private static Map<String, Entry> parseEntries() {
    Map<String, Entry> entries = new HashMap<>();
    TEXT.lines()
        .map(line -> line.split("\\|", -1))
        .forEach(cells -> entries.put(cells[0], new Entry(cells[1], cells[2])));
    return Map.copyOf(entries);
  }
}
