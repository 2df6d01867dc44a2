package org.bdmrf.app;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.RefitPolicy;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.selection.EdgeRule;

/**
 * What to fit. Immutable: each method returns a changed copy.
 *
 * <p>Wherever columns are named, a string may be a name, a glob or a comma-separated list of those.
 * They are resolved, and combinations are checked, by the call that takes the request.
 */
public final class FitRequest {
  /** One block of all columns, at a false discovery rate of 5%. */
  public static final FitRequest DEFAULT =
      new FitRequest(new TableSpec(), FitSettings.DEFAULT, new EnumMap<>(Setting.class), List.of());

  private final TableSpec spec;
  private final FitSettings settings;

  /** The options that were set. Provenance and validation both read them by their keys. */
  private final Map<Setting, List<?>> options;

  private final List<Path> otherInputs;

  private FitRequest(
      TableSpec spec, FitSettings settings, Map<Setting, List<?>> options, List<Path> otherInputs) {
    this.spec = spec;
    this.settings = settings;
    this.options = options;
    this.otherInputs = otherInputs;
  }

  /** Blocks, families, covariates and weights. */
  public FitRequest withSpec(TableSpec spec) {
    return new FitRequest(spec, settings, options, otherInputs);
  }

  /** The selection method, the edge rule, the policies for outliers and factors, and the seed. */
  public FitRequest withSettings(FitSettings settings) {
    FitRequest changed = new FitRequest(spec, settings, options, otherInputs);
    boolean hasDefaultRule = settings.rule() == FitSettings.DEFAULT.rule();
    return changed.withAll(Setting.RULE, hasDefaultRule ? List.of() : List.of(settings.rule()));
  }

  /** States the edge rule, which a selector that tests pairs rejects. */
  public FitRequest withRule(EdgeRule rule) {
    return withSettings(settings.withRule(rule)).with(Setting.RULE, rule);
  }

  /** The plugin that solves each node's regression, in place of the lasso. */
  public FitRequest withEstimator(String name) {
    return with(Setting.ESTIMATOR, name);
  }

  /** Edges to keep without penalty or test, each as {@code COLUMNS=COLUMNS}. */
  public FitRequest withRequiredEdges(String... pairs) {
    return withAll(Setting.REQUIRE, List.of(pairs));
  }

  /** Edges to exclude, each as {@code COLUMNS=COLUMNS}. */
  public FitRequest withForbiddenEdges(String... pairs) {
    return withAll(Setting.FORBID, List.of(pairs));
  }

  /** The columns that order the rows in time, and identify their persons. */
  public FitRequest withTimeline(Timeline timeline) {
    return withColumn(Setting.TIME, timeline.time())
        .withColumn(Setting.DAY, timeline.day())
        .withColumn(Setting.PERSON, timeline.person());
  }

  /** Makes this many previous occasions a parent block. */
  public FitRequest withLag(int order) {
    return with(Setting.LAG, order);
  }

  /** Leaves shared trends and cycles in the variables of a lagged fit. */
  public FitRequest withTrendsKept() {
    return with(Setting.KEEP_TRENDS, true);
  }

  /** Also writes each person's temporal weights, under their id. */
  public FitRequest withPersonWeights() {
    return with(Setting.PER_PERSON, true);
  }

  /** Also learns the network at this many times. */
  public FitRequest withTimeVarying(int pointCount) {
    return with(Setting.TIME_VARYING, pointCount);
  }

  /** The time kernel's width as a fraction of the time span. Default: chosen on held-out rows. */
  public FitRequest withBandwidth(double bandwidth) {
    return with(Setting.BANDWIDTH, bandwidth);
  }

  /** Lets each edge's weight depend on these columns. */
  public FitRequest withModerators(String... columns) {
    return withAll(Setting.MODERATORS, List.of(columns));
  }

  /** The maximum number of variables in a term. Default: 2, or 3 with moderators. */
  public FitRequest withOrder(int order) {
    return with(Setting.ORDER, order);
  }

  /** Where to report the moderated network, each as {@code COLUMN=VALUE,VALUE}. */
  public FitRequest withModeratorValues(String... assignments) {
    return withAll(Setting.AT, List.of(assignments));
  }

  /**
   * Lets children depend, in each row, on just one hidden candidate or on none. Each argument is
   * {@code CHILDREN=CANDIDATES}.
   */
  public FitRequest withPointers(String... pairs) {
    return withAll(Setting.POINTER, List.of(pairs));
  }

  /** Adds predictability on held-out rows, at the cost of one fit for each fold. */
  public FitRequest withHeldOutFolds(int foldCount) {
    return with(Setting.HELD_OUT, foldCount);
  }

  /**
   * Has the call check this directory before it starts, keep checkpoints there so that resampling
   * can resume, and write the result there.
   *
   * @param otherInputs files besides the data that the output must not replace
   */
  public FitRequest withOutputDirectory(Path directory, Path... otherInputs) {
    return new FitRequest(spec, settings, options, List.of(otherInputs))
        .with(Setting.OUTPUT, directory);
  }

  TableSpec spec() {
    return spec;
  }

  FitSettings settings() {
    return settings;
  }

  List<Path> otherInputs() {
    return otherInputs;
  }

  Timeline timeline() {
    return new Timeline(
        find(Setting.TIME, String.class).orElse(""),
        find(Setting.DAY, String.class).orElse(""),
        find(Setting.PERSON, String.class).orElse(""));
  }

  boolean has(Setting setting) {
    return !options.getOrDefault(setting, List.of()).isEmpty();
  }

  <T> List<T> getAll(Setting setting, Class<T> type) {
    return options.getOrDefault(setting, List.of()).stream().map(type::cast).toList();
  }

  <T> Optional<T> find(Setting setting, Class<T> type) {
    return getAll(setting, type).stream().findFirst();
  }

  /** Throws if one of the settings is set. The context completes "does not combine with". */
  void reject(Message context, Setting... unsupported) {
    for (Setting setting : unsupported) {
      if (has(setting)) {
        throw new InputException("%s does not combine with %s; keep one.", setting, context);
      }
    }
  }

  FitRequest with(Setting setting, Object value) {
    return withAll(setting, List.of(value));
  }

  /** The options for a model's provenance, which records the seed and the selection apart. */
  String describeOptions() {
    StringJoiner text = new StringJoiner("; ");
    options.forEach((setting, values) -> {
      if (setting != Setting.OUTPUT) {
        values.forEach(value -> text.add(setting.parameterName() + " " + value));
      }
    });
    if (settings.curves() == CurvePolicy.NONE) {
      text.add("curves none");
    }
    if (settings.outliers() == OutlierPolicy.KEEP) {
      text.add("outliers keep");
    }
    if (settings.refits() == RefitPolicy.FULL) {
      text.add("refits full");
    }
    if (!settings.factors().automatic()) {
      text.add("factors " + settings.factors().count());
    }
    if (settings.pairs().negligibleStrength() != PairSettings.DEFAULT.negligibleStrength()) {
      text.add(Setting.NEGLIGIBLE.parameterName() + " " + settings.pairs().negligibleStrength());
    }
    if (!settings.pairs().shrinksStrengths()) {
      text.add("shrinkage false");
    }
    EdgeConstraints constraints = settings.constraints();
    constraints
        .required()
        .forEach(pair -> text.add("require " + pair.first() + "=" + pair.second()));
    constraints
        .forbidden()
        .forEach(pair -> text.add("forbid " + pair.first() + "=" + pair.second()));
    return text.toString();
  }

  private FitRequest withColumn(Setting setting, String name) {
    return withAll(setting, name.isEmpty() ? List.of() : List.of(name));
  }

  private FitRequest withAll(Setting setting, List<?> values) {
    Map<Setting, List<?>> changed = new EnumMap<>(options);
    changed.put(setting, values);
    return new FitRequest(spec, settings, changed, otherInputs);
  }
}
