package org.bdmrf.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.analysis.HeldOut;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.comparison.GroupComparison;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.moderation.ModeratedFit;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.inference.order.BlockOrdering;
import org.bdmrf.inference.order.OrderRanking;
import org.bdmrf.inference.order.Precedence;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.TimeVarying;
import org.bdmrf.inference.time.TimeVaryingFit;
import org.bdmrf.io.output.CheckpointFolder;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.OutputDirectory;
import org.bdmrf.io.result.BootstrapFiles;
import org.bdmrf.io.result.ComparisonFiles;
import org.bdmrf.io.result.FitFiles;
import org.bdmrf.io.result.LagFiles;
import org.bdmrf.io.result.ModerationFiles;
import org.bdmrf.io.result.OrderFiles;
import org.bdmrf.io.result.PathFiles;
import org.bdmrf.io.result.PointerFiles;
import org.bdmrf.io.result.SurvivalFiles;
import org.bdmrf.io.result.TimeFiles;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.selection.GraphSelector;

/** One call that learns from a table: check the output, read, describe, learn, write. */
final class FitJob {
  /** A smaller file is fitted before compiling the solver's kernels would pay off. */
  private static final long SMALL_FILE_BYTES = 50_000;

  private final Bdmrf bdmrf;
  private final DataSource data;
  private final FitRequest request;
  private final RunLog log;
  private final Optional<Path> outputDirectory;
  private final Optional<CheckpointFolder> checkpoint;
  private final Optional<Lags> lags;
  private final Optional<TimeVarying> timeVarying;
  private final boolean moderated;

  /** Checks the request's options against each other. */
  FitJob(Bdmrf bdmrf, DataSource data, FitRequest request) {
    this.bdmrf = bdmrf;
    this.data = data;
    this.request = request;
    log = bdmrf.startLog();
    outputDirectory = request.find(Setting.OUTPUT, Path.class);
    checkpoint = outputDirectory.map(path -> new CheckpointFolder(path, log::addDiagnostic));
    List<String> moderators = request.getAll(Setting.MODERATORS, String.class);
    boolean removesTrends = !request.has(Setting.KEEP_TRENDS);
    lags =
        request
            .find(Setting.LAG, Integer.class)
            .map(order -> new Lags(order, request.timeline(), moderators, removesTrends));
    double bandwidth = request.find(Setting.BANDWIDTH, Double.class).orElse(Double.NaN);
    timeVarying =
        request
            .find(Setting.TIME_VARYING, Integer.class)
            .map(pointCount -> new TimeVarying(request.timeline(), pointCount, bandwidth));
    moderated =
        !moderators.isEmpty()
            || request.has(Setting.AT)
            || request.find(Setting.ORDER, Integer.class).orElse(2) != 2;
    if (moderated) {
      request.reject(
          Message.of("%s or %s", Setting.MODERATORS, Setting.ORDER),
          Setting.HELD_OUT,
          Setting.TIME_VARYING);
    }
    if (request.spec().hasSurvival()) {
      request.reject(Message.of("%s", Setting.SURVIVAL), Setting.LAG);
    }
    if (request.has(Setting.POINTER)) {
      request.reject(
          Message.of("%s", Setting.POINTER),
          Setting.MODERATORS,
          Setting.ORDER,
          Setting.AT,
          Setting.LAG,
          Setting.TIME_VARYING,
          Setting.HELD_OUT);
    }
    if (lags.isEmpty() && !removesTrends) {
      throw new InputException("%s needs %s.", Setting.KEEP_TRENDS, Setting.LAG);
    }
    if (request.has(Setting.PER_PERSON) && (lags.isEmpty() || !request.has(Setting.PERSON))) {
      throw new InputException(
          "%s needs %s and %s.", Setting.PER_PERSON, Setting.LAG, Setting.PERSON);
    }
    FactorPolicy factors = request.settings().factors();
    if (!factors.automatic() && factors.count() > 0 && timeVarying.isPresent()) {
      throw new InputException(
          "%s %d does not apply with %s. Drop one of them.",
          Setting.FACTORS, factors.count(), Setting.TIME_VARYING);
    }
    if (timeVarying.isEmpty() && request.has(Setting.BANDWIDTH)) {
      throw new InputException("%s needs %s.", Setting.BANDWIDTH, Setting.TIME_VARYING);
    }
    if (timeVarying.isEmpty()
        && lags.isEmpty()
        && (request.has(Setting.TIME) || request.has(Setting.DAY))) {
      throw new InputException(
          "%s and %s need %s or, in fit, %s. To adjust for a column, use %s.",
          Setting.TIME, Setting.DAY, Setting.LAG, Setting.TIME_VARYING, Setting.COVARIATES);
    }
  }

  FitResult fit() {
    checkRule();
    List<String> names = addOptionalFiles(FitFiles.NAMES);
    names.addAll(moderated ? ModerationFiles.NAMES : List.of());
    names.addAll(request.has(Setting.POINTER) ? List.of(PointerFiles.NAME) : List.of());
    timeVarying.map(TimeFiles::names).ifPresent(names::addAll);
    checkOutput(names);
    TableFile file = read(data.withHash());
    DescribedTable table = describe(request.spec(), file);
    NameResolver resolver = new NameResolver(request, table.dataset().graph());
    FitSettings settings = resolver.resolveSettings();
    if (moderated) {
      return fitModerated(file, table, resolver, settings);
    }
    Analysis analysis =
        analyze(
            createLearner().fit(table.dataset(), resolver.resolvePointers(), settings),
            file,
            table);
    for (int foldCount : request.getAll(Setting.HELD_OUT, Integer.class)) {
      analysis = addHeldOut(analysis, table, settings, foldCount);
    }
    FitFiles files = createFitFiles(analysis);
    if (request.has(Setting.POINTER)) {
      Summaries.addPointers(analysis.fit().transientEdges(), log);
      files = PointerFiles.add(files);
    }
    if (timeVarying.isEmpty()) {
      return finishFit(analysis, files, List.of());
    }
    TimeVaryingFit networks = timeVarying.get().fit(table, createLearner(), settings);
    Summaries.addTimeVarying(networks, log);
    return finishFit(analysis, TimeFiles.add(files, networks), List.of(networks));
  }

  private FitResult fitModerated(
      TableFile file, DescribedTable table, NameResolver resolver, FitSettings settings) {
    Moderation moderation = resolver.resolveModeration();
    List<Map<String, String>> values = resolver.resolveModeratorValues(moderation);
    ModeratedFit fit = createLearner().fit(table.dataset(), moderation, settings);
    Analysis analysis = analyze(fit.fit(), file, table);
    Summaries.addModeration(fit, log);
    FitFiles files = createFitFiles(analysis);
    return finishFit(
        analysis,
        values.isEmpty()
            ? ModerationFiles.add(files, fit)
            : ModerationFiles.add(files, fit, values),
        List.of(fit));
  }

  FitResult bootstrap(BootstrapSettings resampling) {
    rejectFitOptions("the bootstrap");
    checkRule();
    checkOutput(addOptionalFiles(BootstrapFiles.NAMES));
    TableFile file = read(data.withHash());
    DescribedTable table = describe(request.spec(), file);
    FitSettings settings = resolveSettings(table);
    Learner learner = createLearner();
    Analysis analysis = analyze(learner.fit(table.dataset(), settings), file, table);
    analysis = addHeldOut(analysis, table, settings, HeldOut.DEFAULT_FOLDS);
    Uncertainty uncertainty =
        new Bootstrap(learner, resampling, getCheckpoint())
            .run(analysis, table.dataset(), settings);
    Summaries.addBootstrap(uncertainty, resampling.replicates(), log);
    FitFiles files = LagFiles.add(BootstrapFiles.of(data.title(), uncertainty));
    FitResult result = finishFit(analysis, files, List.of(uncertainty));
    checkpoint.ifPresent(CheckpointFolder::discard);
    return result;
  }

  Result<GroupDifferences> compare(ComparisonRequest groups) {
    rejectFitOptions("a comparison");
    checkRule();
    checkOutput(ComparisonFiles.NAMES);
    GroupComparison comparison =
        new GroupComparison(createLearner(), groups.permutations(), getCheckpoint());
    DescribedTable table = describe(groups.reserveColumns(request.spec()), read(data));
    FitSettings settings = resolveSettings(table);
    GroupDifferences differences =
        comparison.run(table.dataset(), groups.readGroups(table.table()), settings, table.groups());
    Summaries.addComparison(differences, groups.groupColumn(), log);
    String program = "bdmrf " + Bdmrf.version() + " (seed " + settings.seed() + ")";
    Result<GroupDifferences> result =
        finish(differences, ComparisonFiles.of(data.title(), program, differences));
    checkpoint.ifPresent(CheckpointFolder::discard);
    return result;
  }

  FitResult order(List<Precedence> precedences) {
    rejectFitOptions("a learned order of blocks");
    request.reject(Message.of("a learned order of blocks"), Setting.LAG);
    checkRule();
    List<String> names = new ArrayList<>(FitFiles.NAMES);
    names.addAll(List.of(OrderFiles.ORDERS_NAME, OrderFiles.DIRECTIONS_NAME));
    checkOutput(names);
    TableFile file = read(data.withHash());
    DescribedTable table = describe(request.spec(), file);
    FitSettings settings = resolveSettings(table);
    BlockOrdering ordering = new BlockOrdering(table.dataset(), precedences);
    OrderRanking ranking = ordering.rank(settings, bdmrf.engine());
    Summaries.addOrder(ranking, log);
    DescribedTable arranged = table.withDataset(ordering.arrange(ranking.best()));
    Fit fit =
        createLearner()
            .fit(arranged.dataset(), settings)
            .withProvenance(Map.of("learned_order", ranking.best().formatBlocks()));
    Analysis analysis = analyze(fit, file, arranged);
    return finishFit(analysis, OrderFiles.add(createFitFiles(analysis), ranking), List.of(ranking));
  }

  Result<RawPath> tracePath(PathSettings penalties) {
    rejectFitOptions("a regularization path");
    checkOutput(PathFiles.NAMES);
    DescribedTable table = describe(request.spec(), read(data));
    RawPath path = createLearner().path(table.dataset(), penalties, resolveSettings(table));
    Summaries.addPath(path, log);
    return finish(path, PathFiles.of(path));
  }

  private void checkRule() {
    GraphSelector selector = request.settings().selection();
    if (selector.testsPairs() && request.has(Setting.RULE)) {
      throw new InputException(
          "%s does not apply to %s %s, which tests an edge's two ends together. Drop it, or use"
              + " %2$s ebic, cv or stars, or %s.",
          Setting.RULE, Setting.SELECT, selector.name(), Setting.LAMBDA);
    }
  }

  private void rejectFitOptions(String call) {
    request.reject(
        Message.of("%s", call),
        Setting.POINTER,
        Setting.MODERATORS,
        Setting.ORDER,
        Setting.AT,
        Setting.TIME_VARYING,
        Setting.PER_PERSON,
        Setting.HELD_OUT);
  }

  private FitFiles createFitFiles(Analysis analysis) {
    FitFiles files = LagFiles.add(FitFiles.of(data.title(), analysis));
    if (!request.has(Setting.PER_PERSON)) {
      return files;
    }
    if (analysis.fit().personDifferences().temporalWeights().isEmpty()) {
      log.addLine(
          "%s is empty: it needs a temporal edge, and several people with enough rows each.",
          LagFiles.PERSON_NAME);
    }
    return LagFiles.addPersonWeights(files);
  }

  private List<String> addOptionalFiles(List<String> fileNames) {
    List<String> names = new ArrayList<>(fileNames);
    if (request.spec().hasSurvival()) {
      names.add(SurvivalFiles.NAME);
    }
    lags.ifPresent(_ -> names.add(LagFiles.NAME));
    lags.filter(_ -> request.has(Setting.PERSON)).ifPresent(_ -> names.add(LagFiles.BETWEEN_NAME));
    if (request.has(Setting.PER_PERSON)) {
      names.add(LagFiles.PERSON_NAME);
    }
    return names;
  }

  private void checkOutput(List<String> fileNames) {
    outputDirectory.ifPresent(path -> OutputDirectory.at(path, listInputs()).expecting(fileNames));
  }

  private TableFile read(DataSource source) {
    if (source.listFiles().stream().anyMatch(file -> file.toFile().length() > SMALL_FILE_BYTES)) {
      Learner.warmUp();
    }
    return source.read(bdmrf.plugins(), log);
  }

  private DescribedTable describe(TableSpec spec, TableFile file) {
    DescribedTable table;
    if (lags.isPresent()) {
      Lags.LaggedTable lagged =
          lags.get().describe(spec, file.table(), bdmrf.plugins(), bdmrf.engine());
      log.addLines(lagged.summary());
      table = lagged.described();
    } else {
      table = request.timeline().describe(spec, file.table(), bdmrf.plugins(), bdmrf.engine());
      log.addLines(table.summary());
      if (data.hasDefaultOrientation() && table.mayBeTransposed()) {
        log.addLine(
            "Variables outnumber rows. If the rows are the variables, pass %s.", Setting.TRANSPOSE);
      }
    }
    return data.readRecipe().attachTo(table);
  }

  private FitSettings resolveSettings(DescribedTable table) {
    return new NameResolver(request, table.dataset().graph()).resolveSettings();
  }

  private Learner createLearner() {
    String name = request.find(Setting.ESTIMATOR, String.class).orElse(Bdmrf.DEFAULT_ESTIMATOR);
    return new Learner(bdmrf.plugins().estimator(name), bdmrf.engine());
  }

  private Checkpoint getCheckpoint() {
    return checkpoint.isPresent() ? checkpoint.get() : Checkpoint.NONE;
  }

  /** Records the fit's provenance, summarizes it and computes its nodes' statistics. */
  private Analysis analyze(Fit fit, TableFile file, DescribedTable table) {
    Map<String, String> provenance =
        Provenance.of(
            file,
            request.settings().seed(),
            data.reader().toString(),
            request.spec().toString(),
            request.describeOptions());
    provenance.put("selection", fit.selection().description());
    Analysis analysis =
        Analysis.of(
            fit.withProvenance(provenance), table.dataset(), table.groups(), bdmrf.engine());
    Summaries.addFit(analysis, log);
    return analysis;
  }

  private Analysis addHeldOut(
      Analysis analysis, DescribedTable table, FitSettings settings, int foldCount) {
    return analysis.withHeldOut(
        HeldOut.predictability(
            createLearner(),
            table.dataset(),
            analysis.fit().estimate().omitEmptySearches(settings),
            foldCount));
  }

  private FitResult finishFit(Analysis analysis, FitFiles files, List<Object> extensions) {
    BlockModel model = bdmrf.load(analysis.fit().model());
    return writeIfRequested(
        new FitResult(analysis, model, extensions, log, createWriter(files.byName())));
  }

  private <T> Result<T> finish(T value, Map<String, Content> files) {
    return writeIfRequested(new Result<>(() -> value, log, createWriter(files)));
  }

  private <R extends Result<?>> R writeIfRequested(R result) {
    outputDirectory.ifPresent(result::writeTo);
    return result;
  }

  private Consumer<Path> createWriter(Map<String, Content> files) {
    List<Path> inputs = listInputs();
    return directory -> OutputDirectory.at(directory, inputs).write(files, bdmrf.engine());
  }

  private List<Path> listInputs() {
    return Stream.concat(data.listFiles().stream(), request.otherInputs().stream()).toList();
  }
}
