package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bdmrf.app.BlockModel;
import org.bdmrf.app.MixedModel;
import org.bdmrf.inference.query.PosteriorMarginals;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.io.mixed.AnswerTables;
import org.bdmrf.io.mixed.MixedModelFiles;
import org.bdmrf.io.mixed.UaiWriter;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.io.result.MarginalTable;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "infer",
    description = "Query a fitted model, a mixed Markov model or a .uai file.",
    footer = {
      "  bdmrf infer fit/model.json --set rna_MKI67=9000 --do dose=20",
      "  bdmrf infer genes.json --task marginals --set A=on",
      "  bdmrf infer genes.json --task map --out mode.csv",
      "  bdmrf infer genes.json --task mmap --query B,D",
      "  bdmrf infer grid.uai --evidence grid.uai.evid --task partition --time-limit 10"
    })
final class InferCommand implements Runnable {
  enum Query {
    MARGINALS,
    MAP,
    MMAP,
    PARTITION
  }

  enum Format {
    CSV,
    UAI
  }

  @Parameters(
      paramLabel = "MODEL",
      description = "A model file of either kind, or a .uai or .bif file.")
  private Path model = Path.of("");

  @Option(
      names = "--task",
      paramLabel = "TASK",
      description =
          "marginals (the default); map, a most probable configuration; mmap, the same for the variables of --query alone; or partition.")
  private Query task = Query.MARGINALS;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "exact, anytime, bp, gibbs, icm or anneal. Default: exact where it fits the time limit, and otherwise anytime.")
  private Method method = Method.AUTOMATIC;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description =
          "When to stop improving an approximate answer, which then depends on the machine's speed. Default: "
              + SamplingSettings.DEFAULT_TIME_LIMIT_SECONDS
              + ".")
  private double timeLimitSeconds = SamplingSettings.DEFAULT_TIME_LIMIT_SECONDS;

  @Option(
      names = "--query",
      paramLabel = "NAME",
      split = ",",
      description = "For mmap: the variables to maximize over. The others are summed.")
  private List<String> queryVariables = new ArrayList<>();

  @Option(names = "--query-file", paramLabel = "FILE", description = "For mmap: a UAI query file.")
  private @Nullable Path queryFile;

  @Mixin private EvidenceOptions evidence;

  @Option(names = "--format", paramLabel = "FORMAT", description = "csv (the default) or uai.")
  private Format format = Format.CSV;

  @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
  private @Nullable Path out;

  @Option(
      names = "--sampler",
      paramLabel = "NAME",
      description = "For sampled marginals: gibbs (the default), random-gibbs or a plugin.")
  private @Nullable String sampler;

  @Option(
      names = "--chains",
      paramLabel = "N",
      description =
          "The number of dispersed starts. Default: " + SamplingSettings.DEFAULT_CHAINS + ".")
  private int chains = SamplingSettings.DEFAULT_CHAINS;

  @Option(
      names = "--sweeps",
      paramLabel = "N",
      description =
          "The length of each chain. Default: what the precision needs, within the time limit.")
  private @Nullable Integer sweeps;

  @Mixin private BlockQueryOptions blockQuery;

  @Mixin private CommonOptions common;

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    if ((task == Query.MMAP) == (queryVariables.isEmpty() && queryFile == null)) {
      throw new ParameterException(
          spec.commandLine(),
          "--task mmap goes with --query or --query-file; give both or neither.");
    }
    List<Path> inputs =
        Stream.concat(evidence.listInputs(model).stream(), Stream.ofNullable(queryFile)).toList();
    Consumer<Content> destination =
        out == null ? common.console()::print : OutputFile.at(out, inputs)::write;
    destination.accept(
        switch (common.bdmrf().loadAny(model)) {
          case BlockModel block -> queryBlockModel(block);
          case MixedModel mixed -> queryMixedModel(mixed);
        });
  }

  private Content queryBlockModel(BlockModel block) {
    BlockQueryOptions.requireApplicable(spec, true);
    if (task != Query.MARGINALS) {
      throw new ParameterException(
          spec.commandLine(), "A block-directed model answers only --task marginals.");
    }
    PosteriorMarginals marginals =
        block.infer(blockQuery.createRequest(block, evidence, sampler, common.seed())).value();
    if (marginals.method() != WeightedSampler.Method.ENUMERATION) {
      printSummary(
          "Standard errors are at most %.2g, as a probability or in standard deviations.",
          marginals.computeMaxError());
    }
    return MarginalTable.of(marginals);
  }

  private Content queryMixedModel(MixedModel mixed) {
    BlockQueryOptions.requireApplicable(spec, false);
    Inference inference = evidence.observe(mixed).infer(method, createSettings());
    return switch (task) {
      case MARGINALS -> formatMarginals(inference.marginals());
      case MAP -> formatMode(inference.findMode());
      case MMAP -> formatMode(inference.findMarginalMode(listQueryVariables(mixed)));
      case PARTITION -> formatPartition(inference.logPartition());
    };
  }

  private List<String> listQueryVariables(MixedModel mixed) {
    List<String> names = new ArrayList<>(queryVariables);
    if (queryFile != null) {
      names.addAll(MixedModelFiles.readQuery(queryFile, mixed.posterior().model()));
    }
    return names;
  }

  private SamplingSettings createSettings() {
    SamplingSettings settings =
        SamplingSettings.DEFAULT
            .withChains(chains)
            .withSeed(common.seed())
            .withTimeLimit(Duration.ofMillis((long) Math.ceil(1000 * timeLimitSeconds)));
    if (sampler != null) {
      settings = settings.withSampler(common.plugins().sampler(Posterior.class, sampler));
    }
    return sweeps == null ? settings : settings.withSweeps(sweeps);
  }

  private Content formatMarginals(Marginals marginals) {
    marginals.diagnostics().forEach(common.console()::onDiagnostic);
    if (marginals.accuracy() instanceof Accuracy.MarkovChains sample) {
      printSummary(
          "%d chains of %,d sweeps, with R-hat at most %.3f.",
          sample.chains(), sample.sweeps(), sample.rHat());
    } else if (marginals.accuracy() instanceof Accuracy.ImportanceSampling sample) {
      printSummary(
          "%,d weighted runs, with an effective size of %,.0f.",
          sample.runCount(), sample.effectiveSize());
    }
    return format == Format.UAI
        ? UaiWriter.marginals(marginals)
        : AnswerTables.marginals(marginals);
  }

  private Content formatMode(Mode mode) {
    mode.diagnostics().forEach(common.console()::onDiagnostic);
    printSummary(
        "The configuration has log weight %.6f%s.",
        mode.logWeight(), mode.isOptimal() ? ", which is optimal" : "");
    if (format == Format.CSV) {
      return AnswerTables.map(mode);
    }
    return task == Query.MAP ? UaiWriter.map(mode) : UaiWriter.marginalMap(mode);
  }

  private Content formatPartition(LogPartition partition) {
    partition.diagnostics().forEach(common.console()::onDiagnostic);
    printSummary("The natural log of the partition function is %.6f.", partition.value());
    return format == Format.UAI
        ? UaiWriter.partition(partition)
        : AnswerTables.partition(partition);
  }

  /** Prints nothing where standard output holds the answer. */
  @SuppressWarnings("AnnotateFormatMethod")
  private void printSummary(String sentence, Object... arguments) {
    if (out != null) {
      common.console().printSummary(sentence, arguments);
    }
  }
}
