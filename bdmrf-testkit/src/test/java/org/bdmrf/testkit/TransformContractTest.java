package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Transform;
import org.bdmrf.family.TransformProvider;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.model.ModelReader;
import org.bdmrf.io.model.ModelWriter;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformContractTest {
  @ParameterizedTest
  @ValueSource(strings = {"none", "log", "normal-scores"})
  void builtInTransformsPass(String name) {
    assertThat(run(Plugins.load().get(TransformProvider.class, name))).isEmpty();
  }

  @Test
  void detectsAWrongSlope() {
    assertThat(run(new Arcsinh(0.2, 0))).isEmpty();
    assertThat(run(new Arcsinh(0.2, 0.1))).containsExactly("theSlopeIsTheDerivative");
  }

  /** If asinh(x / 5) is N(2, 0.25), the mean of x is 5 sinh(2) exp(0.125). */
  @Test
  void aPluginIsChosenByNameSavedAndUsedInPredictions(@TempDir Path directory) throws IOException {
    Plugins plugins = new Plugins(List.of(new Arcsinh(1, 0), Plugins.load().family("gaussian")));
    SplittableRandom random = new SplittableRandom(1);
    double[] x =
        DoubleStream.generate(() -> 5 * Math.sinh(random.nextGaussian(2, 0.5)))
            .limit(2000)
            .toArray();
    double[] y = DoubleStream.generate(random::nextGaussian).limit(2000).toArray();
    Table table = new Table("cells", List.of(new NumberColumn("x", x), new NumberColumn("y", y)));
    Dataset data =
        new TableSpec().transform("x", "arcsinh:cofactor=5").describe(table, plugins).dataset();
    Path file = directory.resolve("model.json");
    try (Writer out = Files.newBufferedWriter(file)) {
      ModelWriter.write(new Learner().fit(data, FitSettings.DEFAULT).model(), out);
    }
    Model model = ModelReader.read(file, plugins);

    assertThat(model.graph().variable(0).transform()).isEqualTo(new Arcsinh(5, 0));
    assertThat(Predictor.of(model, table).predict("x").means()[0])
        .isCloseTo(5 * Math.sinh(2) * Math.exp(0.125), within(1.0));
  }

  @Test
  void rejectsACellOutsideTheDomain() {
    Table table =
        new Table(
            "cells",
            List.of(
                new NumberColumn("x", new double[] {1.5, 0, 7, 3}),
                new NumberColumn("y", new double[] {4.2, 1, 2, 8})));
    assertThatThrownBy(() -> new TableSpec().transform("x", "log").describe(table, Plugins.load()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("data row 2: '0' is outside the domain of the transform log");
  }

  private static List<String> run(TransformProvider provider) {
    return Contracts.failures(
        new TransformContract() {
          @Override
          protected TransformProvider provider() {
            return provider;
          }

          // Five cases share each value, since normal scores pool rarer ones beyond inversion.
          @Override
          protected double[] values() {
            return DoubleStream.of(super.values())
                .flatMap(value -> DoubleStream.generate(() -> value).limit(5))
                .toArray();
          }
        });
  }

  /** The transform of cytometry, asinh(x / cofactor), with an optional error in its log slope. */
  record Arcsinh(double cofactor, double slopeError) implements Transform, TransformProvider {
    @Override
    public String name() {
      return "arcsinh";
    }

    @Override
    public Set<String> optionNames() {
      return Set.of("cofactor");
    }

    @Override
    public FamilyOptions options() {
      return FamilyOptions.NONE.with("cofactor", cofactor);
    }

    @Override
    public Transform create(FamilyOptions options) {
      return options.has("cofactor") ? new Arcsinh(options.number("cofactor"), slopeError) : this;
    }

    @Override
    public double apply(double recorded) {
      return Math.log((recorded + Math.hypot(recorded, cofactor)) / cofactor);
    }

    @Override
    public double undo(double modeled) {
      return cofactor * Math.sinh(modeled);
    }

    @Override
    public double computeLogSlope(double recorded) {
      return slopeError - Math.log(Math.hypot(recorded, cofactor));
    }
  }
}
