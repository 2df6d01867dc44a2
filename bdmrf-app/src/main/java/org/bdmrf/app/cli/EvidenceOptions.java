package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.app.GenerativeModel;
import org.bdmrf.app.MixedModel;
import org.bdmrf.app.parsing.Assignments;
import org.bdmrf.data.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that observe variables. */
final class EvidenceOptions {
  static final String MODEL = "A mixed Markov model as JSON, or a .uai or .bif file.";

  @Option(
      names = "--set",
      paramLabel = "NAME=STATE",
      description = "Observe a variable. A pointer's state is a target, or nil. Repeatable.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--evidence",
      paramLabel = "FILE",
      description = "Observe the variables in a UAI evidence file.")
  private @Nullable Path file;

  boolean isEmpty() {
    return conditions.isEmpty() && file == null;
  }

  List<Path> listInputs(Path model) {
    return file == null ? List.of(model) : List.of(model, file);
  }

  MixedModel observe(MixedModel model) {
    return (file == null ? model : model.withEvidence(file)).observe(parseConditions(model));
  }

  Map<String, String> parseConditions(GenerativeModel model) {
    return Assignments.parse(Setting.CONDITIONS, conditions, model::hasVariable);
  }
}
