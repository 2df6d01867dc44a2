package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.io.figure.DotPlot;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Topic;

/** What a censored outcome adds to a fit's files: its parents' hazard ratios. */
public final class SurvivalFiles {
  public static final String NAME = "hazard-ratios.csv";

  private SurvivalFiles() {}

  /** The table and a section of the report, if the fit has a censored outcome. */
  static FitFiles add(FitFiles files) {
    Fit fit = files.analysis().fit();
    if (fit.model().graph().variables().stream()
        .noneMatch(variable -> variable.family() instanceof CensoredFamily)) {
      return files;
    }
    TableBuilder<HazardRatio> table =
        new TableBuilder<>(fit.hazardRatios())
            .text("from", HazardRatio::from)
            .text("to", HazardRatio::to)
            .text("contrast", HazardRatio::contrast)
            .number("hazard_ratio", HazardRatio::ratio)
            .number("lower", HazardRatio::lower)
            .number("upper", HazardRatio::upper)
            .number("log_standard_error", HazardRatio::standardError)
            .number("p_value", HazardRatio::pValue);
    String method =
        "Each censored outcome was fitted by Cox's partial likelihood, with Breslow's method for ties.";
    String explanation =
        "A hazard ratio is given the outcome's other parents. Its 95% interval does not allow for their selection.";
    List<SectionContent> contents =
        new ArrayList<>(List.of(new SectionContent.Paragraph(method + " " + explanation)));
    if (!fit.hazardRatios().isEmpty()) {
      Figure figure = drawForestPlot(fit.hazardRatios());
      contents.addAll(List.of(new SectionContent.Illustration(figure), table.toSectionContent()));
      files = files.withFile("hazard-ratios.svg", figure);
    }
    return files
        .withFile(NAME, table.toCsv())
        .withSection(new Section("Hazard ratios", contents), method)
        .withFinding(Topic.SURVIVAL, describe(fit.hazardRatios()));
  }

  private static Figure drawForestPlot(List<HazardRatio> ratios) {
    return new DotPlot<>(ratios, SurvivalFiles::formatContrast, "first hazard ratios")
        .addRatioPanel(
            "Hazard ratio, with 95% interval",
            ratio -> new DotPlot.Dot(ratio.ratio(), ratio.lower(), ratio.upper(), true))
        .setRemarks("Estimate", SurvivalFiles::formatEstimate)
        .draw("Hazard ratios");
  }

  private static String describe(List<HazardRatio> ratios) {
    return ratios.isEmpty()
        ? "No variable was found to change the rate of events."
        : "Clearest hazard ratios, with 95% intervals: "
            + Prose.listExamples(
                ratios.stream().sorted(Comparator.comparingDouble(HazardRatio::pValue)).toList(),
                ratio -> formatContrast(ratio) + ", " + formatEstimate(ratio))
            + ". Above 1, the event comes sooner.";
  }

  private static String formatContrast(HazardRatio ratio) {
    return ratio.from() + " (" + ratio.contrast() + ") → " + ratio.to();
  }

  private static String formatEstimate(HazardRatio ratio) {
    return String.format(
        Locale.ROOT, "%.3g (%.3g to %.3g)", ratio.ratio(), ratio.lower(), ratio.upper());
  }
}
