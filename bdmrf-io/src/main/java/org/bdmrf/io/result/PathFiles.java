package org.bdmrf.io.result;

import java.util.List;
import java.util.Map;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** The files of a regularisation path. */
public final class PathFiles {
  private static final String STEPS = "path.csv";
  private static final String COEFFICIENTS = "coefficients.csv";

  public static final List<String> NAMES = List.of(STEPS, COEFFICIENTS);

  private PathFiles() {}

  /** The files by name, ready for an output directory. */
  public static Map<String, Content> of(RawPath path) {
    return Map.of(STEPS, formatSteps(path), COEFFICIENTS, formatCoefficients(path));
  }

  private static Content formatSteps(RawPath path) {
    return new TableBuilder<>(path.steps())
        .number("step", RawPath.Step::step)
        .number("lambda", RawPath.Step::lambda)
        .number("edges", RawPath.Step::edges)
        .number("objective", RawPath.Step::objective)
        .toCsv();
  }

  private static Content formatCoefficients(RawPath path) {
    return Csv.of(
        List.of("node", "term", "value"),
        csv -> {
          for (RawPath.Coefficient row : path.coefficients()) {
            csv.text(row.node()).text(row.term()).number(row.value()).endRow();
          }
        });
  }
}
