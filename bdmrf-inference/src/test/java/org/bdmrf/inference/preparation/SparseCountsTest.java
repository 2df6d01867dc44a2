package org.bdmrf.inference.preparation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.junit.jupiter.api.Test;

class SparseCountsTest {
  @Test
  void scalesByTotalsAndKeepsRareTaxa() {
    // The totals are 10, 20, 40 and 10, whose mean is 20.
    Table counts =
        new Table(
            "taxa",
            List.<Column>of(
                LabelColumn.of("id", List.of("a", "b", "c", "d")),
                new NumberColumn("common", new double[] {9, 19, 35, 10}),
                NumberColumn.ofSparse("rare", 4, new int[] {0, 1, 2}, new double[] {1, 1, 1}),
                new NumberColumn("single1", new double[] {0, 0, 1, 0}),
                new NumberColumn("single2", new double[] {0, 0, 1, 0}),
                new NumberColumn("single3", new double[] {0, 0, 2, 0})));
    CountPreparation unpowered =
        new CountPreparation(CountPreparation.DEFAULT_MINIMUM_MEAN, 10, OptionalDouble.of(1));
    Table prepared =
        new Preparation().add(Part.named("taxa", counts).withCounts(unpowered)).run().table();

    assertThat(prepared.columns()).extracting(Column::name).containsExactly("id", "common", "rare");
    assertThat(((NumberColumn) prepared.column("common")).values()).containsExactly(18, 19, 18, 20);
    assertThat(((NumberColumn) prepared.column("rare")).values()).containsExactly(2, 1, 1, 0);
  }
}
