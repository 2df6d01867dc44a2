package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.junit.jupiter.api.Test;

/** Columns that are mostly zero and share one strong cause, with their families left to the fit. */
class FlooredColumnsTest {
  private static final int ITEMS = 10;

  @Test
  void censoredColumnsAreLinkedToTheirCauseAlone() {
    Fit fit = fit((cause, random) -> Math.max(0, 0.8 * cause + 0.6 * random.nextGaussian()));
    assertThat(fit.edges()).filteredOn(edge -> edge.from().equals("cause")).hasSize(ITEMS);
    assertThat(fit.edges()).hasSizeLessThanOrEqualTo(ITEMS + 2);
  }

  @Test
  void sparseCountsAreLinkedToTheirCauseAlone() {
    Family poisson = Draws.family("poisson");
    Fit fit = fit((cause, random) -> poisson.sample(new double[] {1.5 * cause - 1.2}, random));
    assertThat(fit.edges())
        .filteredOn(edge -> edge.from().equals("cause"))
        .hasSize(ITEMS)
        .allMatch(edge -> edge.weight() > 0);
    assertThat(fit.edges()).hasSizeLessThanOrEqualTo(ITEMS + 1);
  }

  @Test
  void anOrdinalsBaseMeasureIsTheConditionalsAndNotTheColumns() {
    FamilyOptions grades =
        FamilyOptions.NONE
            .with("values", List.of(0.0, 1.0, 2.0))
            .with("scores", List.of(-1.0, 0.0, 1.0));
    FamilyProvider ordinal = Draws.PLUGINS.family("ordinal");
    Family truth = ordinal.create(grades.with("weights", List.of(0.1, 0.8, 0.1)));
    Random random = new Random(1);
    double[] cause = DoubleStream.generate(random::nextGaussian).limit(20_000).toArray();
    NumberColumn item =
        new NumberColumn(
            "item",
            Arrays.stream(cause).map(x -> truth.sample(new double[] {2 * x}, random)).toArray());
    Family estimated =
        ordinal.estimate(new ColumnProfile(item, ColumnProfile.Kind.UNKNOWN), grades);
    BlockGraph graph =
        new BlockGraph(
            List.of(
                new Block(
                    "first", List.of(), List.of(new Variable("cause", Draws.family("gaussian")))),
                new Block("second", List.of("first"), List.of(new Variable("item", estimated)))));
    Fit fit =
        new Learner()
            .fit(
                Dataset.of(graph, new Table("t", List.of(new NumberColumn("cause", cause), item))));
    assertThat(fit.edges().get(0).weight()).isCloseTo(2, within(0.1));
  }

  private static Fit fit(BiFunction<Double, Random, Double> item) {
    Random random = new Random(2);
    double[] cause = DoubleStream.generate(random::nextGaussian).limit(1500).toArray();
    List<Column> columns = new ArrayList<>(List.of(new NumberColumn("cause", cause)));
    for (int i = 0; i < ITEMS; i++) {
      columns.add(
          new NumberColumn(
              "item" + i, Arrays.stream(cause).map(x -> item.apply(x, random)).toArray()));
    }
    Dataset data = new TableSpec().describe(new Table("t", columns), Draws.PLUGINS).dataset();
    return new Learner().fit(data, FitSettings.DEFAULT);
  }
}
