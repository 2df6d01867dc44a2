package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.app.BlockModel;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.GenerativeModel;
import org.bdmrf.app.MixedModel;
import org.bdmrf.app.MixedPredictions;
import org.bdmrf.app.Predictions;
import org.bdmrf.data.InputException;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.model.StatePosterior;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Predict each variable from its own block and its parents, or fill empty cells.",
    footer = {
      "  bdmrf predict fit/model.json new.csv --out predicted.csv --scores scores.csv",
      "  bdmrf predict fit/model.json incomplete.csv --impute --out filled.csv",
      "  bdmrf predict fit/model.json new.csv --pointers targets.csv"
    })
final class PredictCommand implements Runnable {

  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "A model file, such as a fit's model.json.")
  private Path modelFile = Path.of("");

  @Parameters(index = "1", paramLabel = "DATA", description = ReadingOptions.DATA)
  private Path data = Path.of("");

  @Option(names = "--out", paramLabel = "FILE", description = "The table to write.")
  private @Nullable Path out;

  @Option(
      names = "--impute",
      description = "Write the data with their empty cells filled, instead of predictions.")
  private boolean impute;

  @Option(
      names = "--scores",
      paramLabel = "FILE",
      description = "Also write each variable's predictability and log pseudo-likelihood.")
  private @Nullable Path scoresFile;

  @Option(
      names = "--pointers",
      paramLabel = "FILE",
      description = "Write each row's likeliest target of each pointer, and the probabilities.")
  private @Nullable Path pointersFile;

  @Mixin private ReadingOptions reading;
  @Mixin private CommonOptions common;

  @Override
  public void run() {
    if (out == null && (pointersFile == null || impute)) {
      throw new InputException("Name the table to write with --out FILE.");
    }
    List<Path> paths = Stream.of(out, scoresFile, pointersFile).filter(Objects::nonNull).toList();
    List<OutputFile> outputs = new ArrayList<>();
    for (Path path : paths) {
      outputs.forEach(earlier -> earlier.companion(path));
      outputs.add(OutputFile.at(path, List.of(modelFile, data)));
    }
    GenerativeModel loaded = common.bdmrf().loadAny(modelFile);
    if (pointersFile != null) {
      StatePosterior.requirePointers(loaded.countPointers());
    }
    List<Content> contents =
        switch (loaded) {
          case BlockModel model -> predictBlocks(model, reading.createSource(data));
          case MixedModel model -> predictMixed(model, reading.createSource(data));
        };
    OutputFile.writeAll(
        IntStream.range(0, paths.size())
            .mapToObj(i -> Map.entry(outputs.get(i), contents.get(i)))
            .toList());
    common
        .console()
        .printSummary(
            "Wrote %s.", String.join(" and ", paths.stream().map(Path::toString).toList()));
  }

  /** The contents of the requested files: the table, the scores and the pointers. */
  private List<Content> predictBlocks(BlockModel model, DataSource source) {
    Predictions result = impute ? model.impute(source) : model.predict(source);
    List<Content> contents = new ArrayList<>(out == null ? List.of() : List.of(result.csv()));
    if (scoresFile != null) {
      contents.add(Csv.of(result.scores().table()));
    }
    if (pointersFile != null) {
      contents.add(result.pointers().csv());
    }
    return contents;
  }

  private List<Content> predictMixed(MixedModel model, DataSource source) {
    if (impute || scoresFile != null) {
      throw new InputException(
          "--impute and --scores need a block-directed model. For a mixed Markov model, --out holds each variable's likeliest state.");
    }
    MixedPredictions result = model.predict(source);
    List<Content> contents = new ArrayList<>(out == null ? List.of() : List.of(result.csv()));
    if (pointersFile != null) {
      contents.add(result.pointers().csv());
    }
    return contents;
  }
}
