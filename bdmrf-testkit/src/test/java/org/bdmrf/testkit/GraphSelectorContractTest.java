package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.registry.Plugins;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.selection.SelectorOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphSelectorContractTest {
  enum Defect {
    NONE,
    IGNORES_CONSTRAINTS,
    IGNORES_WEIGHTS,
    UNSEEDED,
    UNNAMED_EVIDENCE
  }

  @ParameterizedTest
  @CsvSource({"fdr,''", "ebic,''", "cv,folds=3", "stars,subsamples=5", "fixed,lambda=0.01"})
  void builtInSelectorsPass(String name, String options) {
    assertThat(
            run(
                Plugins.load()
                    .get(GraphSelector.class, name)
                    .withOptions(SelectorOptions.parse(options))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,",
    "IGNORES_CONSTRAINTS,obeysRequiredAndForbiddenEdges",
    "IGNORES_WEIGHTS,ignoresRowsOfWeightZero",
    "UNSEEDED,theResultDependsOnTheRequestAlone",
    "UNNAMED_EVIDENCE,describesItselfAndItsEvidence"
  })
  void detectsADefect(Defect defect, String check) {
    List<String> failures = run(new MajorityVote(defect));
    assertThat(failures.isEmpty()).as("failures %s", failures).isEqualTo(defect == Defect.NONE);
    assertThat(failures.contains(check)).isEqualTo(defect != Defect.NONE);
  }

  private static List<String> run(GraphSelector selector) {
    return Contracts.failures(
        new GraphSelectorContract() {
          @Override
          protected GraphSelector selector() {
            return selector;
          }
        });
  }

  /** Keeps the edges that at least three of four subsamples select. */
  record MajorityVote(Defect defect) implements GraphSelector {
    @Override
    public String name() {
      return "majority-vote";
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      Map<Pair, Double> votes = new HashMap<>();
      request
          .mapSubsamples(
              4, 0.5, part -> part.joinNeighborhoods(part.fitAll(_ -> new Penalty(0.08, 0.08))))
          .forEach(pairs -> pairs.forEach(pair -> votes.merge(pair, 0.25, Double::sum)));
      votes
          .entrySet()
          .removeIf(vote -> vote.getValue() < 0.75 || !request.isCandidate(vote.getKey()));
      Design design = request.design();
      switch (defect) {
        case IGNORES_CONSTRAINTS -> votes.put(new Pair(2, 3), 1.0);
        case IGNORES_WEIGHTS -> {
          List<double[]> values = design.data().values();
          if (IntStream.range(0, 100)
              .allMatch(row -> values.getFirst()[row] == values.getLast()[row])) {
            votes.put(new Pair(0, 4), 1.0);
          }
        }
        case UNSEEDED -> votes.replaceAll((_, _) -> new Random().nextDouble());
        case NONE, UNNAMED_EVIDENCE -> {}
      }
      SelectionSummary summary = SelectionSummary.of("Edges were chosen by majority vote.");
      return SelectedGraph.of(
          votes, defect == Defect.UNNAMED_EVIDENCE ? summary : summary.withEvidence("votes"));
    }
  }
}
