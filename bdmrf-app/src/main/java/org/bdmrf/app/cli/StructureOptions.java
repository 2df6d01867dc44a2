package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.data.InputException;
import org.bdmrf.io.output.OutputDirectory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** What {@code fit} does when it is given a mixed Markov model: it learns that model's tables. */
final class StructureOptions {
  private static final Set<String> APPLICABLE =
      Set.of(
          "--structure",
          "--out",
          "--na",
          "--transpose",
          "--decimal",
          "--encoding",
          "--sheet",
          "--seed",
          "--threads",
          "--engine",
          "--master",
          "--plugins",
          "--quiet",
          "--debug");

  @Option(
      names = "--structure",
      paramLabel = "MODEL",
      description = "Learn the tables of this mixed Markov model, instead of a network.")
  private @Nullable Path structure;

  boolean isGiven() {
    return structure != null;
  }

  void learnTables(AnalysisOptions job) {
    CommonOptions common = job.common;
    Path modelFile = Objects.requireNonNull(structure);
    for (OptionSpec option : common.getMatchedOptions()) {
      if (!APPLICABLE.contains(option.longestName())) {
        throw new InputException(
            "%s does not apply with --structure; leave it out.", option.longestName());
      }
    }
    OutputDirectory.at(job.out, List.of(job.data, modelFile)).expecting(List.of(Bdmrf.MODEL_FILE));
    common.bdmrf().learnTables(job.createSource(), modelFile, common.seed()).writeTo(job.out);
    common.console().printSummary("Wrote %s.", job.out.resolve(Bdmrf.MODEL_FILE));
  }
}
