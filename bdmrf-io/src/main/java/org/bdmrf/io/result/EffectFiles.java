package org.bdmrf.io.result;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.TotalEffect;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Topic;

/** What a treatment block adds to a fit's files: its total effects beside the direct ones. */
public final class EffectFiles {
  public static final String NAME = "effects.csv";

  private static final int MAX_REPORTED_ROWS = 200;

  private static final double MAX_STATED_Q_VALUE = 0.05;

  private EffectFiles() {}

  /** The table and a section of the report, if the fit has total effects. */
  static FitFiles add(FitFiles files) {
    List<TotalEffect> effects = files.analysis().fit().totalEffects();
    if (effects.isEmpty()) {
      return files;
    }
    String method =
        "A treatment's total effect on a variable is given only the treatment's own block, that"
            + " block's parents and the covariates.";
    String explanation =
        "Its direct effect is also given the other variables, and can have the opposite sign.";
    List<TotalEffect> reported = effects.stream().limit(MAX_REPORTED_ROWS).toList();
    NodeLabels labels = files.createLabels();
    Section section =
        new Section(
            "Total effects",
            new SectionContent.Paragraph(method + " " + explanation),
            tabulate(reported).toSectionContent(labels));
    return files
        .withFile(NAME, tabulate(effects).toCsv())
        .withSection(section, method)
        .withFinding(Topic.EFFECTS, describe(effects, labels));
  }

  private static String describe(List<TotalEffect> effects, NodeLabels labels) {
    List<PairEvidence> clear =
        effects.stream()
            .map(TotalEffect::total)
            .filter(total -> total.qValue() <= MAX_STATED_Q_VALUE)
            .sorted(Comparator.comparingDouble(PairEvidence::qValue))
            .toList();
    return "With the paths through other variables included, "
        + clear.size()
        + " of "
        + Prose.formatCount(effects.size(), "effect")
        + " had a q-value of at most "
        + MAX_STATED_Q_VALUE
        + (clear.isEmpty()
            ? "."
            : ". Clearest: "
                + Prose.listExamples(
                    clear,
                    total ->
                        labels.format(total.from())
                            + " → "
                            + labels.format(total.to())
                            + " ("
                            + Prose.formatDecimal(total.strength())
                            + ")")
                + ".");
  }

  private static TableBuilder<TotalEffect> tabulate(List<TotalEffect> effects) {
    return new TableBuilder<>(effects)
        .text("from", effect -> effect.total().from())
        .text("to", effect -> effect.total().to())
        .text("scope", effect -> effect.scope().name().toLowerCase(Locale.ROOT))
        .number("total_strength", effect -> effect.total().strength())
        .number("total_standard_error", effect -> effect.total().standardError())
        .number("total_q_value", effect -> effect.total().qValue())
        .number("direct_strength", effect -> getDirect(effect, PairEvidence::strength))
        .number("direct_q_value", effect -> getDirect(effect, PairEvidence::qValue));
  }

  private static double getDirect(TotalEffect effect, ToDoubleFunction<PairEvidence> field) {
    PairEvidence direct = effect.direct();
    return direct == null ? Double.NaN : field.applyAsDouble(direct);
  }
}
