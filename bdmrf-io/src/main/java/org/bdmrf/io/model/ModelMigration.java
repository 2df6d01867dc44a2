package org.bdmrf.io.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.inference.preparation.RecipeStep;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Model;

/** Upgrades models that were read from earlier versions of the file format. */
final class ModelMigration {
  private ModelMigration() {}

  /** Version 1 had no steps: it kept the recipe's fingerprint and the lags in the provenance. */
  static Model migrateFromVersion1(Model model) {
    Map<String, String> provenance = new LinkedHashMap<>(model.provenance());
    List<DataStep> steps = new ArrayList<>();
    if (!provenance.getOrDefault("recipe", "").isEmpty()) {
      steps.add(RecipeStep.ofFingerprint(removeEntry(provenance, "recipe")));
    }
    String order = provenance.getOrDefault("lag", "");
    if (order.matches("\\d{1,2}") && Lags.isValidOrder(Integer.parseInt(order))) {
      provenance.remove("lag");
      Timeline timeline =
          new Timeline(
              removeEntry(provenance, "time"),
              removeEntry(provenance, "day"),
              removeEntry(provenance, "person"));
      steps.addAll(new Lags(Integer.parseInt(order), timeline).createSteps(model.graph()));
    }
    return new Model(model.graph(), model.intercepts(), model.terms(), provenance, steps);
  }

  private static String removeEntry(Map<String, String> provenance, String key) {
    return Objects.requireNonNullElse(provenance.remove(key), "");
  }
}
