package org.bdmrf.testkit;

import static org.bdmrf.testkit.ChainData.FIRST_CHILD;
import static org.bdmrf.testkit.ChainData.NAMES;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

/** What every estimator must satisfy, whatever loss it minimises. */
public abstract class EstimatorContract {
  private static final Penalty HEAVY = new Penalty(1, 1);
  private static final Penalty LIGHT = new Penalty(0.01, 0.01);

  /** How far two solutions of one problem may differ, on the design's scale. */
  private static final double TOLERANCE = 2e-3;

  /** For subclasses. */
  protected EstimatorContract() {}

  protected abstract Estimator estimator();

  /** The families to try. Override it if the estimator takes only some. */
  protected List<Family> families() {
    Plugins plugins = Plugins.load();
    return List.of(
        plugins.family("gaussian").create(FamilyOptions.NONE),
        plugins.family("bernoulli").create(FamilyOptions.NONE),
        plugins.family("poisson").create(FamilyOptions.NONE),
        plugins.family("categorical").create(FamilyOptions.NONE.with("levels", 3)));
  }

  @Test
  public void aPenaltyOfOneLeavesNoEdge() {
    forEachFamily(data -> {
      for (RecordedPath path : solve(design(data), HEAVY)) {
        assertArrayEquals(new int[0], path.last().predictors(), formatContext(data, path));
      }
    });
  }

  @Test
  public void neighboursOutweighOtherPredictors() {
    forEachFamily(data -> {
      for (RecordedPath path : solve(design(data), HEAVY, LIGHT)) {
        double weakestNeighbor = Double.POSITIVE_INFINITY;
        double strongestOther = 0;
        for (int predictor = 0; predictor < NAMES.size(); predictor++) {
          if (ChainData.isNeighbor(path.node(), predictor)) {
            weakestNeighbor = Math.min(weakestNeighbor, path.size(predictor));
          } else {
            strongestOther = Math.max(strongestOther, path.size(predictor));
          }
        }
        assertTrue(weakestNeighbor > strongestOther, formatContext(data, path));
      }
    });
  }

  @Test
  public void lambdaActsWithinABlockAndMuOnParents() {
    forEachFamily(data -> {
      RecordedPath within = solve(design(data), new Penalty(0.01, 1)).get(FIRST_CHILD);
      RecordedPath across = solve(design(data), new Penalty(1, 0.01)).get(FIRST_CHILD);
      int parent = FIRST_CHILD - 1;
      int sibling = FIRST_CHILD + 1;
      assertTrue(within.size(sibling) > 0 && within.size(parent) == 0, formatContext(data, within));
      assertTrue(across.size(parent) > 0 && across.size(sibling) == 0, formatContext(data, across));
    });
  }

  @Test
  public void obeysRequiredAndForbiddenEdges() {
    EdgeConstraints constraints = EdgeConstraints.NONE.require("b0", "b1").forbid("a1", "b0");
    forEachFamily(data -> {
      Design design = Design.of(data, new Candidates(data.graph(), constraints, true));
      RecordedPath heavy = solve(design, HEAVY).get(FIRST_CHILD);
      RecordedPath light = solve(design, LIGHT).get(FIRST_CHILD);
      assertTrue(
          heavy.size(FIRST_CHILD + 1) > 0, formatContext(data, heavy) + ": the required edge");
      assertEquals(
          0, light.size(FIRST_CHILD - 1), formatContext(data, light) + ": the forbidden edge");
    });
  }

  @Test
  public void takesAPositiveWeightOnlyWhereItIsAllowed() {
    forEachFamily(data -> {
      Design design = design(ChainData.withPositiveLink(data));
      RecordedPath path = solve(design, LIGHT).get(FIRST_CHILD);
      assertEquals(
          design.signs(FIRST_CHILD, FIRST_CHILD + 1).allows(1),
          path.last().block(design, FIRST_CHILD + 1)[0][0] > 0,
          formatContext(data, path));
    });
  }

  /** Every kind of resampling reaches an estimator as row weights. */
  @Test
  public void weightsActAsRepeatedRows() {
    int[] copies = Seeds.stream(Seeds.DEFAULT).ints(ChainData.ROWS, 0, 4).toArray();
    forEachFamily(data -> {
      Design weighted = design(data.withWeights(data.weights().times(copies)));
      Design repeated = design(ChainData.repeated(data, copies));
      assertAlike(data, solve(repeated, LIGHT), solve(weighted, LIGHT));
    });
  }

  /** A copy of the estimator solves each node alone, in several threads and with no warm start. */
  @Test
  public void aFitDependsOnItsNodeAndPenaltyAlone() {
    ContractAssertions.assertWellNamed(estimator());
    forEachFamily(data -> {
      Design design = design(data);
      PathSolver solver =
          ContractAssertions.serializedCopy(estimator(), Estimator.class).prepare(design);
      List<RecordedPath> alone = paths(design, LIGHT);
      alone.parallelStream().forEach(path -> solver.solve(List.of(path)));
      assertAlike(data, solve(design, HEAVY, LIGHT.times(5), LIGHT), alone);
    });
  }

  @Test
  public void aDefaultFitFindsTheTrueEdges() {
    Learner learner = new Learner(estimator(), Engine.sequential());
    forEachFamily(data -> {
      List<String> found =
          learner.fit(data).edges().stream().map(edge -> edge.from() + edge.to()).toList();
      assertTrue(
          found.containsAll(List.of("a0a1", "a1b0", "b0b1", "b1b2")) && found.size() <= 5,
          familyName(data) + ": found " + found);
    });
  }

  private static void assertAlike(
      Dataset data, List<RecordedPath> expected, List<RecordedPath> actual) {
    for (RecordedPath path : expected) {
      for (int predictor = 0; predictor < NAMES.size(); predictor++) {
        assertEquals(
            path.size(predictor),
            actual.get(path.node()).size(predictor),
            TOLERANCE,
            formatContext(data, path) + ", predictor " + NAMES.get(predictor));
      }
    }
  }

  private void forEachFamily(Consumer<Dataset> check) {
    families().stream().map(ChainData::of).forEach(check);
  }

  private List<RecordedPath> solve(Design design, Penalty... penalties) {
    List<RecordedPath> paths = paths(design, penalties);
    estimator().prepare(design).solve(paths);
    return paths;
  }

  private static List<RecordedPath> paths(Design design, Penalty... penalties) {
    return IntStream.range(0, NAMES.size())
        .mapToObj(node -> new RecordedPath(design, node, penalties))
        .toList();
  }

  private static Design design(Dataset data) {
    return Design.of(data, new Candidates(data.graph(), EdgeConstraints.NONE, true));
  }

  private static String formatContext(Dataset data, RecordedPath path) {
    return familyName(data) + " node " + NAMES.get(path.node());
  }

  private static String familyName(Dataset data) {
    return data.graph().variable(0).family().name();
  }
}
