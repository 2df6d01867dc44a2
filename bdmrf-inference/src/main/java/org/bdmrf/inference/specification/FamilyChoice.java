package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.ColumnProfile.Kind;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;
import org.bdmrf.family.TransformProvider;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;

/** What the user said of a column's family: its name and options, only its kind, or nothing. */
sealed interface FamilyChoice {
  /** A column's variable, and a few words on why it has that family. */
  record Choice(Variable variable, String reason) {}

  Choice choose(Column column, ProfileWeights weights);

  /** Reads {@code FAMILY[:key=value,...]}, where a value may be a list: {@code levels=a,b,c}. */
  static FamilyChoice parse(String text, Plugins plugins) {
    String[] parts = text.split(":", 2);
    String name = parts[0].strip().toLowerCase(Locale.ROOT);
    Map<String, Kind> kinds =
        Map.of("", Kind.UNKNOWN, "count", Kind.COUNT, "continuous", Kind.CONTINUOUS);
    Kind kind = kinds.get(name);
    if (kind != null) {
      if (parts.length > 1) {
        throw new InputException("Only a named family takes options, and '%s' names none.", text);
      }
      return new Inferred(kind, plugins.getAll(FamilyProvider.class));
    }
    FamilyProvider provider = findProvider(name, plugins);
    return new Declared(
        provider,
        parts.length > 1
            ? parseOptions("family", provider.name(), provider.optionNames(), parts[1])
            : FamilyOptions.NONE);
  }

  /** This choice, made after the transform {@code NAME[:key=value,...]}. */
  default FamilyChoice withTransform(String text, Plugins plugins) {
    String[] parts = text.split(":", 2);
    TransformProvider provider = plugins.get(TransformProvider.class, parts[0].strip());
    return new Transformed(
        provider,
        parts.length > 1
            ? parseOptions("transform", provider.name(), provider.optionNames(), parts[1])
            : FamilyOptions.NONE,
        this instanceof Declared ? this : parse("gaussian", plugins));
  }

  private static FamilyProvider findProvider(String name, Plugins plugins) {
    List<String> names = new ArrayList<>(List.of("count", "continuous"));
    for (FamilyProvider provider : plugins.getAll(FamilyProvider.class)) {
      if (provider.name().equalsIgnoreCase(name)) {
        return provider;
      }
      names.add(provider.name());
    }
    throw new InputException(
        "There is no family '%s'. %sChoose one of %s, or add its plugin with %s.",
        name,
        Spelling.findNearest(name, names).map(near -> "Did you mean '" + near + "'? ").orElse(""),
        String.join(", ", names),
        Setting.PLUGINS);
  }

  private static FamilyOptions parseOptions(
      String kind, String name, Set<String> optionNames, String text) {
    Map<String, Object> options = new HashMap<>();
    for (String option : text.split("[,;](?=[^,;=]*=)", -1)) {
      String[] parts = option.split("=", 2);
      String key = parts[0].strip();
      if (!optionNames.contains(key)) {
        throw new InputException(
            "The %s %s has no option '%s'. %s",
            kind, name, key, Spelling.formatSuggestion(key, new TreeSet<>(optionNames)));
      }
      if (parts.length < 2
          || parts[1].isBlank()
          || options.put(key, parseValue(parts[1])) != null) {
        throw new InputException(
            "Give the option '%s' one value, as in %s:%s=VALUE.", key, name, key);
      }
    }
    return new FamilyOptions(options);
  }

  private static Object parseValue(String text) {
    // Bars separate labels that hold commas.
    List<String> items =
        Arrays.stream(text.split(text.contains("|") ? "\\|" : ",", -1)).map(String::strip).toList();
    boolean numeric = items.stream().allMatch(LabelColumn::isNumber);
    List<?> values = numeric ? items.stream().map(Double::valueOf).toList() : items;
    return values.size() == 1 ? values.getFirst() : values;
  }

  /** A family that the user named, for which no transform is inferred. */
  record Declared(FamilyProvider provider, FamilyOptions options) implements FamilyChoice {
    @Override
    public Choice choose(Column column, ProfileWeights weights) {
      Family family = provider.estimate(weights.createProfile(column, Kind.UNKNOWN), options);
      return new Choice(new Variable(column.name(), family), "declared");
    }
  }

  /** A transform that the user named, and the family of the transformed numbers. */
  record Transformed(TransformProvider provider, FamilyOptions options, FamilyChoice target)
      implements FamilyChoice {
    @Override
    public Choice choose(Column column, ProfileWeights weights) {
      double[] values = NumberChecks.require(column, Support.REALS, "a value to transform").clone();
      Transform transform = provider.estimate(weights.createProfile(column, Kind.UNKNOWN), options);
      for (int row = 0; row < values.length; row++) {
        values[row] = column.isMissing(row) ? Double.NaN : transform.apply(values[row]);
        if (!column.isMissing(row) && !Double.isFinite(values[row])) {
          throw new InputException(
              "Column '%s', data row %d: '%s' is outside the domain of the transform %s. Correct"
                  + " the cell, or choose another transform.",
              column.name(), row + 1, column.formatCell(row), transform.name());
        }
      }
      Family family =
          target.choose(new NumberColumn(column.name(), values), weights).variable().family();
      if (!family.levels().isEmpty()) {
        throw new InputException(
            "Column '%s' has the family %s, whose levels take no transform. Remove one of the two.",
            column.name(), family.name());
      }
      return new Choice(new Variable(column.name(), family, transform), "declared");
    }
  }

  /** The suggestion of highest priority. Providers are sorted by name, and the first wins a tie. */
  record Inferred(Kind kind, List<FamilyProvider> providers) implements FamilyChoice {
    @Override
    public Choice choose(Column column, ProfileWeights weights) {
      if (kind == Kind.COUNT) {
        NumberChecks.require(column, Support.COUNTS, "a count");
      } else if (kind == Kind.CONTINUOUS) {
        NumberChecks.require(column, Support.REALS, "a continuous value");
      }
      ColumnProfile profile = weights.createProfile(column, kind);
      Suggestion best = null;
      for (FamilyProvider provider : providers) {
        Suggestion suggestion = provider.suggest(profile).orElse(null);
        if (suggestion != null && (best == null || suggestion.priority() > best.priority())) {
          best = suggestion;
        }
      }
      if (best == null) {
        throw new InputException(
            "No family suits column '%s'. Declare one with %s, or leave it out with %s.",
            column.name(), Setting.FAMILY, Setting.IGNORE);
      }
      return new Choice(
          new Variable(column.name(), best.family(), best.transform()), best.reason());
    }
  }

  /**
   * A few integers, such as batches 1 to 3, are levels: their effects need not follow their order.
   */
  record Covariate(FamilyProvider categorical, FamilyChoice otherwise) implements FamilyChoice {
    private static final int MAX_LEVEL_COUNT = 12;

    /** On average. With fewer, the levels would take too many degrees of freedom. */
    private static final int MIN_ROWS_PER_LEVEL = 10;

    @Override
    public Choice choose(Column column, ProfileWeights weights) {
      ColumnProfile profile = weights.createProfile(column, Kind.UNKNOWN);
      double[] values = profile.getFrequencies().values();
      int maxLevelCount = Math.min(MAX_LEVEL_COUNT, column.size() / MIN_ROWS_PER_LEVEL);
      if (!profile.isNumeric()
          || values.length <= 2
          || values.length > maxLevelCount
          || Arrays.stream(values).anyMatch(value -> value != Math.rint(value))) {
        return otherwise.choose(column, weights);
      }
      Family family = categorical.estimate(profile, FamilyOptions.NONE);
      return new Choice(new Variable(column.name(), family), "covariate with few whole values");
    }
  }

  /** The logarithm of an exposure, in the family that is quadratic. */
  record Exposure(List<FamilyProvider> providers) implements FamilyChoice {
    @Override
    public Choice choose(Column column, ProfileWeights weights) {
      double[] exposures = NumberChecks.require(column, NumberChecks.POSITIVE, "an offset");
      Column logarithms =
          new NumberColumn(column.name(), Arrays.stream(exposures).map(Math::log).toArray());
      for (FamilyProvider provider : providers) {
        if (isQuadratic(provider)) {
          ColumnProfile profile = weights.createProfile(logarithms, Kind.CONTINUOUS);
          Family family = provider.estimate(profile, FamilyOptions.NONE);
          return new Choice(
              new Variable(column.name(), family, new Transform.Logarithm()), "offset");
        }
      }
      throw new InputException(
          "The offset '%s' needs a quadratic family; add the built-in families.", column.name());
    }

    private static boolean isQuadratic(FamilyProvider provider) {
      try {
        return provider.create(FamilyOptions.NONE) instanceof QuadraticFamily;
      } catch (InputException _) {
        return false;
      }
    }
  }
}
