package org.bdmrf.families.provider;

import java.util.List;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;

/** A provider's name, description and option names, and checks whose messages name the family. */
public abstract class BuiltInProvider implements FamilyProvider {
  private final String name;
  private final String description;
  private final Set<String> optionNames;

  protected BuiltInProvider(String name, String description, String... optionNames) {
    this.name = name;
    this.description = description;
    this.optionNames = Set.of(optionNames);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final Set<String> optionNames() {
    return optionNames;
  }

  /** A required option that is a finite number. */
  protected final double number(FamilyOptions options, String option) {
    if (options.values().get(option) instanceof Number number
        && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw createOptionError(options, option, "a number");
  }

  /** A required option that is a finite number above 0. */
  protected final double requirePositive(FamilyOptions options, String option) {
    double number = number(options, option);
    if (number <= 0) {
      throw createOptionError(options, option, "a number above 0");
    }
    return number;
  }

  /** A required option that is a list of finite numbers, with at least one. */
  protected final double[] numbers(FamilyOptions options, String option) {
    if (options.values().get(option) instanceof List<?> items && !items.isEmpty()) {
      double[] numbers = new double[items.size()];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = items.get(i) instanceof Number number ? number.doubleValue() : Double.NaN;
        if (!Double.isFinite(numbers[i])) {
          throw createOptionError(options, option, "a list of numbers");
        }
      }
      return numbers;
    }
    throw createOptionError(options, option, "a list of numbers");
  }

  /** A required option that is a list of strictly ascending numbers. */
  protected final double[] readAscending(FamilyOptions options, String option) {
    double[] numbers = numbers(options, option);
    for (int i = 1; i < numbers.length; i++) {
      if (numbers[i] <= numbers[i - 1]) {
        throw createOptionError(options, option, "a list of ascending numbers");
      }
    }
    return numbers;
  }

  /** The error for an option that is absent, or is not what the words describe. */
  protected final InputException createOptionError(
      FamilyOptions options, String option, String expected) {
    Object value = options.values().get(option);
    if (value == null) {
      return new InputException("The family %s needs the option '%s': %s.", name, option, expected);
    }
    return new InputException(
        "The option '%s' of the family %s must be %s, but is %s.",
        option, name, expected, formatValue(value));
  }

  /** An option's value as a user would write it. */
  protected static String formatValue(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(BuiltInProvider::formatValue).toList().toString();
    }
    return value instanceof Number number
        ? NumberColumn.format(number.doubleValue())
        : value.toString();
  }
}
