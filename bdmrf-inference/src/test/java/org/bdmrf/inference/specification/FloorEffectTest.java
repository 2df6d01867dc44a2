package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;

class FloorEffectTest {
  @Test
  void symptomsThatHalfThePeopleLackAreLinkedOnlyThroughTheirCause() {
    Random random = new Random(1);
    double[] cause = random.doubles(1500).map(_ -> random.nextGaussian()).toArray();
    List<Column> columns = new ArrayList<>(List.of(new NumberColumn("cause", cause)));
    for (int item = 0; item < 10; item++) {
      double[] ratings =
          Arrays.stream(cause)
              .map(c -> Math.ceil(1.5 * (0.8 * c + 0.6 * random.nextGaussian())))
              .map(rating -> Math.clamp(rating, 0, 3))
              .toArray();
      columns.add(new NumberColumn("symptom" + item, ratings));
    }
    DescribedTable table = new TableSpec().describe(new Table("t", columns), Plugins.load());

    List<Edge> edges = new Learner().fit(table.dataset()).edges();

    assertThat(edges).filteredOn(edge -> edge.from().equals("cause")).hasSize(10);
    // Near the threshold, some false edges are what the rate allows.
    assertThat(edges).filteredOn(edge -> edge.evidence() < 0.01).hasSize(10);
  }
}
