package org.bdmrf.app;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.order.Precedence;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.mixed.MixedModelFiles;
import org.bdmrf.io.mixed.MixedModelJson;
import org.bdmrf.io.model.ModelReader;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.io.result.Plot;
import org.bdmrf.io.result.PreparedFiles;
import org.bdmrf.io.table.Inspection;
import org.bdmrf.mixedmarkov.learning.LearnedTables;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;

/**
 * The entry point. Each command of the command line is one call here, with the same result.
 *
 * <pre>{@code
 * FitResult result = new Bdmrf().fit(Path.of("table.csv"));
 * result.writeTo(Path.of("results"));
 * }</pre>
 *
 * <p>Immutable. Invalid data or settings throw an {@link org.bdmrf.data.InputException}.
 */
public final class Bdmrf {
  /** The file in which a fit saves its model. */
  public static final String MODEL_FILE = "model.json";

  static final String DEFAULT_ESTIMATOR = "lasso";

  private final Supplier<Plugins> plugins;
  private final Supplier<Engine> engine;
  private final RunListener listener;

  /** Uses every core, and the plugins on the module path and the class path. */
  public Bdmrf() {
    this(Plugins.load(), new LocalEngine());
  }

  public Bdmrf(Plugins plugins, Engine engine) {
    this(() -> plugins, () -> engine, RunListener.NONE);
  }

  /** Calls the suppliers at each use and no sooner, so a cluster is connected only when needed. */
  public Bdmrf(Supplier<Plugins> plugins, Supplier<Engine> engine, RunListener listener) {
    this.plugins = plugins;
    this.engine = engine;
    this.listener = listener;
  }

  /** The release's version, which the build writes into a resource. */
  public static String version() {
    try (InputStream in = Bdmrf.class.getResourceAsStream("version.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Bdmrf withListener(RunListener listener) {
    return new Bdmrf(plugins, engine, listener);
  }

  public Plugins plugins() {
    return plugins.get();
  }

  public Engine engine() {
    return engine.get();
  }

  public FitResult fit(Path file) {
    return fit(DataSource.of(file), FitRequest.DEFAULT);
  }

  public FitResult fit(Path file, TableSpec spec) {
    return fit(DataSource.of(file), FitRequest.DEFAULT.withSpec(spec));
  }

  public FitResult fit(Table table) {
    return fit(DataSource.of(table), FitRequest.DEFAULT);
  }

  /** Learns the graph and the joint model. */
  public FitResult fit(DataSource data, FitRequest request) {
    return new FitJob(this, data, request).fit();
  }

  /** Fits, and resamples for intervals and the stability of centralities. */
  public FitResult bootstrap(DataSource data, FitRequest request, BootstrapSettings resampling) {
    FitRequest recorded =
        request
            .with(Setting.REPLICATES, resampling.replicates())
            .with(Setting.CASE_DROPS, resampling.caseDrops());
    return new FitJob(this, data, recorded).bootstrap(resampling);
  }

  /** Tests whether groups of rows have different networks. */
  public Result<GroupDifferences> compare(
      DataSource data, FitRequest request, ComparisonRequest comparison) {
    return new FitJob(this, data, request).compare(comparison);
  }

  /**
   * Ranks the orders of the request's blocks, whose given order is ignored, and fits the best.
   *
   * @param precedences what is known of the order; may be empty
   */
  public FitResult order(DataSource data, FitRequest request, List<Precedence> precedences) {
    return new FitJob(this, data, request).order(precedences);
  }

  /** The raw node-wise solutions along a sequence of penalties. No graph is selected. */
  public Result<RawPath> tracePath(DataSource data, FitRequest request, PathSettings penalties) {
    return new FitJob(this, data, request).tracePath(penalties);
  }

  /** Learns the tables of the mixed Markov model in the structure file. */
  public Result<LearnedTables> learnTables(DataSource data, Path structure, long seed) {
    return MixedModel.learnTables(this, data, structure, seed);
  }

  /** Each column's family and problems. The result writes a file for {@link TableSpec#columns}. */
  public Result<Inspection> inspect(DataSource data, TableSpec spec) {
    RunLog log = startLog();
    Table table = data.read(plugins(), log).table();
    Inspection inspection = new Inspection(table, spec.inspect(table, plugins(), engine()));
    return new Result<>(
        () -> inspection,
        log,
        file ->
            OutputFile.at(file, data.listFiles())
                .write(inspection.formatColumnsFile(Message::toString)));
  }

  /** Joins tables and normalizes counts. The result writes the table with its recipe. */
  public Result<PreparedTable> prepare(PreparationRequest request) {
    RunLog log = startLog();
    PreparedTable prepared = request.run(plugins(), log);
    return new Result<>(
        () -> prepared, log, file -> PreparedFiles.at(file, request.listFiles()).write(prepared));
  }

  /** Draws the network of the result in a directory again. The result writes an SVG file. */
  public Result<Figure> plot(Path directory, Plot plot) {
    Figure figure = plot.draw(directory);
    return new Result<>(
        () -> figure,
        startLog(),
        file -> {
          if (file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(?!svg$)\\w+")) {
            throw new InputException(
                "A figure is SVG, so give %s a name that ends in .svg, not %s. The report saves PNG.",
                Setting.OUTPUT, file);
          }
          OutputFile.at(file, List.of()).write(figure);
        });
  }

  /** Reads a block-directed model, such as a fit's {@value #MODEL_FILE}. */
  public BlockModel load(Path file) {
    return load(ModelReader.read(file, plugins()));
  }

  /** Gives a model that was built in code the same operations. */
  public BlockModel load(Model model) {
    return new BlockModel(this, model);
  }

  /** Reads a mixed Markov model, from JSON, UAI or BIF. */
  public MixedModel loadMixed(Path file) {
    return new MixedModel(this, MixedModelFiles.read(file, startLog()::addDiagnostic).prior());
  }

  /** Reads a model file of either kind. */
  public GenerativeModel loadAny(Path file) {
    if (!MixedModelFiles.isJson(file)) {
      return loadMixed(file);
    }
    JsonValue document = MixedModelFiles.readJson(file);
    return document.get("format").text().equals(MixedModelJson.FORMAT)
        ? new MixedModel(this, MixedModelJson.read(document).prior())
        : load(ModelReader.read(document, plugins()));
  }

  RunLog startLog() {
    return new RunLog(listener);
  }
}
