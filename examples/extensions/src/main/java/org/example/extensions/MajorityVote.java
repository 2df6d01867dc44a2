package org.example.extensions;

import java.util.HashMap;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.selection.SelectorOptions;

/** Keeps the edges that the lasso, at one penalty, selects in most half-samples. */
public record MajorityVote(double penalty) implements GraphSelector {
  private static final int SUBSAMPLE_COUNT = 16;

  public MajorityVote {
    if (!(penalty > 0)) {
      throw new InputException("The option 'penalty' must be above 0, not %s.", penalty);
    }
  }

  /** For ServiceLoader. */
  public MajorityVote() {
    this(0.08);
  }

  @Override
  public String name() {
    return "majority-vote";
  }

  @Override
  public GraphSelector withOptions(SelectorOptions options) {
    options.requireOnly("penalty");
    return new MajorityVote(options.getDouble("penalty", penalty));
  }

  @Override
  public SelectedGraph select(SelectionRequest request) {
    Map<Pair, Double> votes = new HashMap<>();
    request
        .mapSubsamples(
            SUBSAMPLE_COUNT,
            0.5,
            half -> half.joinNeighborhoods(half.fitAll(_ -> new Penalty(penalty, penalty))))
        .forEach(
            edges -> edges.forEach(edge -> votes.merge(edge, 1.0 / SUBSAMPLE_COUNT, Double::sum)));
    votes
        .entrySet()
        .removeIf(vote -> vote.getValue() <= 0.5 || !request.isCandidate(vote.getKey()));
    String description =
        "Edges were chosen by a majority vote of " + SUBSAMPLE_COUNT + " half-samples.";
    return SelectedGraph.of(votes, SelectionSummary.of(description).withEvidence("votes"));
  }
}
