package org.bdmrf.io.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class MethodsTest {
  @Test
  void theParagraphStatesWhatWasDone() {
    Random random = new Random(1);
    double[] age = random.doubles(1200).toArray();
    double[] dose = random.doubles(1200).map(u -> u < 0.5 ? 0 : 1).toArray();
    double[] mood = Arrays.stream(dose).map(d -> d + random.nextGaussian()).toArray();
    Arrays.fill(mood, 0, 36, Double.NaN);
    List<Column> columns =
        List.of(
            new NumberColumn("age", age),
            new NumberColumn("dose", dose),
            new NumberColumn("mood", mood));
    Dataset data =
        new TableSpec()
            .block("treatment", "dose")
            .block("outcome", "mood")
            .covariates("age")
            .describe(new Table("trial", columns), Plugins.load())
            .dataset();
    Fit fit = new Learner().fit(data);

    MethodsParagraph methods =
        MethodsParagraph.of(Analysis.of(fit, data, Map.of(), Engine.sequential()));

    assertThat(methods.text())
        .contains("2 variables as a block-directed Markov random field (Yang et al., 2014).")
        .contains("1,200 rows; 1% of the cells were missing.")
        .contains(
            "multiply imputed",
            "at random (Van Buuren, 2007).",
            "corrected for the missing information.")
        .contains("Bernoulli (1 variable) or Gaussian (1 variable).")
        .contains("treatment (1 variable) and outcome (1 variable, conditional on treatment)")
        .contains("without penalty, for age.", "1 edge, 1 of them directed", "between blocks")
        .contains(fit.selection().description().substring(0, 60))
        .doesNotContain("..");
    assertThat(methods.references())
        .anyMatch(reference -> reference.entry().startsWith("Benjamini"))
        .noneMatch(reference -> reference.entry().startsWith("Chen"))
        .allMatch(reference -> methods.text().contains(reference.citation()));
  }
}
