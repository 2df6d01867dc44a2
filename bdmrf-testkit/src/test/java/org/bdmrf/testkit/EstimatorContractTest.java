package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatorContractTest {
  enum Defect {
    LAGS_ALONG_A_PATH,
    SWAPPED_PENALTIES,
    NO_CONSTRAINTS,
    NO_SIGN_LIMITS,
    NO_WEIGHTS
  }

  @ParameterizedTest
  @CsvSource({
    "LAGS_ALONG_A_PATH,aFitDependsOnItsNodeAndPenaltyAlone",
    "SWAPPED_PENALTIES,lambdaActsWithinABlockAndMuOnParents",
    "NO_CONSTRAINTS,obeysRequiredAndForbiddenEdges",
    "NO_SIGN_LIMITS,takesAPositiveWeightOnlyWhereItIsAllowed",
    "NO_WEIGHTS,weightsActAsRepeatedRows"
  })
  void detectsADefect(Defect defect, String check) {
    EstimatorContract contract =
        new EstimatorContract() {
          @Override
          protected Estimator estimator() {
            return new Broken(defect, Plugins.load().estimator("lasso"));
          }

          @Override
          protected List<Family> families() {
            return List.of(Plugins.load().family("poisson").create(FamilyOptions.NONE));
          }
        };

    assertThat(Contracts.failures(contract)).contains(check);
  }

  /** The lasso, with one fault. */
  record Broken(Defect defect, Estimator lasso) implements Estimator {
    @Override
    public String name() {
      return "broken";
    }

    @Override
    public PathSolver prepare(Design design) {
      PathSolver solver = lasso.prepare(misread(design));
      return paths -> solver.solve(paths.stream().map(path -> new Misread(defect, path)).toList());
    }

    private Design misread(Design design) {
      Dataset data = design.data();
      return switch (defect) {
        case NO_CONSTRAINTS ->
            design.with(new Candidates(data.graph(), EdgeConstraints.NONE, true));
        case NO_SIGN_LIMITS ->
            design.with(new Candidates(data.graph(), EdgeConstraints.NONE, false));
        case NO_WEIGHTS -> design.over(RowWeights.equal(data.rows()));
        case LAGS_ALONG_A_PATH, SWAPPED_PENALTIES -> design;
      };
    }
  }

  static final class Misread implements NodePath {
    private final Defect defect;
    private final NodePath path;
    private boolean started;

    Misread(Defect defect, NodePath path) {
      this.defect = defect;
      this.path = path;
    }

    @Override
    public int node() {
      return path.node();
    }

    @Override
    public Optional<Penalty> next() {
      if (defect == Defect.SWAPPED_PENALTIES) {
        return path.next().map(penalty -> new Penalty(penalty.mu(), penalty.lambda()));
      }
      return path.next().map(p -> defect == Defect.LAGS_ALONG_A_PATH && started ? p.times(2) : p);
    }

    @Override
    public void accept(NodeFit fit) {
      started = true;
      path.accept(fit);
    }
  }
}
