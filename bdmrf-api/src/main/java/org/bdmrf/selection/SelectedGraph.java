package org.bdmrf.selection;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bdmrf.data.Message;
import org.bdmrf.estimation.NodeFit;

/**
 * The result of a {@link GraphSelector}.
 *
 * @param fits one regression for each variable; if there are none, bdmrf refits the edges
 * @param evidence the edges in ascending order, each with the number that the summary names, or NaN
 * @param refitted whether the fits are maximum likelihood on exactly these edges
 * @param whyEmpty a clause that follows "The graph is empty: ", in case it is
 */
public record SelectedGraph(
    List<NodeFit> fits,
    Map<Pair, Double> evidence,
    boolean refitted,
    SelectionSummary summary,
    Message whyEmpty)
    implements Serializable {
  public SelectedGraph {
    fits = List.copyOf(fits);
    evidence = Collections.unmodifiableMap(new TreeMap<>(evidence));
  }

  /** Edges to which bdmrf adds the required ones, and whose weights it fits without penalty. */
  public static SelectedGraph of(Map<Pair, Double> evidence, SelectionSummary summary) {
    return new SelectedGraph(
        List.of(), evidence, true, summary, Message.of("no edge met the selector's criterion"));
  }
}
