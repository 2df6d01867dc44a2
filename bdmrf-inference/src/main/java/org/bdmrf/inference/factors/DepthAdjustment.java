package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;

/**
 * The data on which to select edges where a row's total links all counts in a way that no linear
 * covariate removes.
 *
 * @param diagnostics one for each change; empty if {@code data} is the original
 */
public record DepthAdjustment(Dataset data, boolean hasLogRatios, List<Diagnostic> diagnostics) {
  /** Changes nothing if the settings turn hidden factors off. */
  public static DepthAdjustment of(Dataset data, FitSettings settings) {
    if (settings.factors().count() == 0) {
      return new DepthAdjustment(data, false, List.of());
    }
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Block block : data.graph().blocks()) {
      Optional<Dataset> ratios =
          block.covariates() || block.given()
              ? Optional.empty()
              : LogRatios.apply(data, block, settings.seed());
      if (ratios.isPresent()) {
        data = ratios.get();
        diagnostics.add(
            describe(
                "The block '%s' is a composition, so its edges are those of log-ratios.",
                block.name()));
      }
    }
    boolean hasLogRatios = !diagnostics.isEmpty();
    for (String offset : data.offsets().stream().filter(data.graph()::contains).sorted().toList()) {
      Optional<Dataset> extended = OffsetSpline.apply(data, offset);
      if (extended.isPresent()) {
        data = extended.get();
        diagnostics.add(describe("The edges are adjusted for a spline of log '%s'.", offset));
      }
    }
    return new DepthAdjustment(data, hasLogRatios, List.copyOf(diagnostics));
  }

  private static Diagnostic describe(String format, String name) {
    return Diagnostic.of(
        Diagnostic.Kind.DEPTH_ADJUSTED,
        format + " To turn that off, set %s to 0.",
        name,
        Setting.FACTORS);
  }
}
