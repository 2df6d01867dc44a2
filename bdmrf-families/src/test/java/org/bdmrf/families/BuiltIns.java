package org.bdmrf.families;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Suggestion;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Seeds;

/** The built-in families, reached as any caller reaches them: by name. */
final class BuiltIns {
  private static final Plugins PLUGINS = Plugins.load();

  private BuiltIns() {}

  static FamilyProvider provider(String name) {
    return PLUGINS.family(name);
  }

  /** Options written as "knee=2 cap=8 levels=a|b". */
  static FamilyOptions options(String text) {
    Map<String, Object> values = new HashMap<>();
    for (String option : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      String[] sides = option.split("=", -1);
      List<Object> items = Stream.of(sides[1].split("\\|", -1)).map(BuiltIns::item).toList();
      values.put(sides[0], items.size() == 1 ? items.get(0) : items);
    }
    return new FamilyOptions(values);
  }

  static Family create(String name, String options) {
    return provider(name).create(options(options));
  }

  static Family estimate(String name, String options, Column column) {
    return provider(name)
        .estimate(new ColumnProfile(column, ColumnProfile.Kind.UNKNOWN), options(options));
  }

  static Suggestion suggestion(Column column, ColumnProfile.Kind kind) {
    ColumnProfile profile = new ColumnProfile(column, kind);
    return PLUGINS.getAll(FamilyProvider.class).stream()
        .flatMap(provider -> provider.suggest(profile).stream())
        .max(Comparator.comparingInt(Suggestion::priority))
        .orElseThrow();
  }

  static NumberColumn numbers(double... values) {
    return new NumberColumn("x", values);
  }

  static LabelColumn labels(String... cells) {
    return LabelColumn.of("x", List.of(cells));
  }

  /** A column that is a function of standard normal draws. */
  static NumberColumn fromNormal(int rows, long seed, DoubleUnaryOperator record) {
    RandomGenerator random = Seeds.stream(seed);
    return numbers(DoubleStream.generate(random::nextGaussian).limit(rows).map(record).toArray());
  }

  private static Object item(String text) {
    return text.matches("-?[0-9][0-9.e-]*") ? Double.valueOf(text) : text;
  }
}
