package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.bdmrf.app.BlockModel;
import org.bdmrf.app.SimulationRequest;
import org.bdmrf.app.parsing.Assignments;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.query.MarginalQuery;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code infer} that only a block-directed model has. */
final class BlockQueryOptions {
  private static final Set<String> BLOCK_OPTIONS = Set.of("--do", "--draws");
  private static final Set<String> MIXED_OPTIONS =
      Set.of(
          "--method",
          "--evidence",
          "--format",
          "--chains",
          "--sweeps",
          "--time-limit",
          "--query",
          "--query-file");

  @Option(
      names = "--do",
      paramLabel = "NAME=VALUE",
      description = "Impose a value in a block-directed model, leaving its parents. Repeatable.")
  private List<String> interventions = new ArrayList<>();

  @Option(
      names = "--draws",
      paramLabel = "N",
      description =
          "For a block-directed model. Default: " + MarginalQuery.DEFAULT_DRAW_COUNT + ".")
  private int drawCount = MarginalQuery.DEFAULT_DRAW_COUNT;

  /** Refuses an option of the other kind of model, which would otherwise be ignored. */
  static void requireApplicable(CommandSpec command, boolean isBlockModel) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if ((isBlockModel ? MIXED_OPTIONS : BLOCK_OPTIONS).contains(option.longestName())) {
        throw new ParameterException(
            command.commandLine(),
            "%s does not apply to a %s model."
                .formatted(option.longestName(), isBlockModel ? "block-directed" : "mixed Markov"));
      }
    }
  }

  SimulationRequest createRequest(
      BlockModel model, EvidenceOptions evidence, @Nullable String sampler, long seed) {
    return new SimulationRequest(
        drawCount,
        seed,
        evidence.parseConditions(model),
        Assignments.parse(Setting.INTERVENTIONS, interventions, model::hasVariable),
        Objects.requireNonNullElse(sampler, SimulationRequest.DEFAULT_SAMPLER));
  }
}
