package org.bdmrf.inference.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;

class GramTest {
  /** A chain of 240 columns, of which every second is binary. */
  private static Design drawDesign() {
    Random random = new Random(1);
    double[] latent = new double[150];
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < 240; column++) {
      double[] cells = new double[latent.length];
      for (int row = 0; row < cells.length; row++) {
        latent[row] = 0.7 * latent[row] + random.nextGaussian();
        cells[row] = column % 2 == 0 ? latent[row] : latent[row] > 0 ? 1 : 0;
      }
      columns.add(new NumberColumn("v" + column, cells));
    }
    Dataset data = new TableSpec().describe(new Table("chain", columns), Plugins.load()).dataset();
    return Design.of(data, new Candidates(data.graph(), EdgeConstraints.NONE, true));
  }

  private static NodeTests fitAndTest(DesignOperator matrix, int node) {
    ScheduledPath path =
        new ScheduledPath(
            new PenaltySchedule(node, List.of(new Penalty(0.3, 0.3), new Penalty(0.15, 0.15))));
    LassoEstimator.prepare(matrix).solve(List.of(path));
    NodeFit fit = path.fits().getLast();
    return NodeTester.testVariables(
            matrix, List.of(new NodeTester.Request(fit.predictors(), fit, 2.5)))
        .getFirst();
  }

  @Test
  void resultsDoNotDependOnWhetherTheMatrixIsStored() {
    Design design = drawDesign();
    for (int node = 100; node < 104; node++) {
      NodeTests stored = fitAndTest(new DesignOperator(design, true), node);

      assertThat(stored.fit().predictors()).isNotEmpty();
      assertThat(fitAndTest(new DesignOperator(design, false), node))
          .usingRecursiveComparison()
          .isEqualTo(stored);
    }
  }
}
