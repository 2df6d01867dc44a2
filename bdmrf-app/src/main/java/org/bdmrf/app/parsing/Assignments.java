package org.bdmrf.app.parsing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/** Reads the NAME=VALUE arguments that give values to a model's variables. */
public final class Assignments {
  private Assignments() {}

  /**
   * The values by name. Spaces around the separator are dropped, unless a variable's name ends in
   * them.
   */
  public static Map<String, String> parse(
      Setting setting, List<String> arguments, Predicate<String> known) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String argument : arguments) {
      int separator = findSeparator(argument, known);
      if (separator < 0) {
        throw new InputException("%s needs NAME=VALUE, not '%s'.", setting, argument);
      }
      String rawName = argument.substring(0, separator);
      String name = known.test(rawName) ? rawName : rawName.strip();
      String value = argument.substring(separator + 1).strip();
      String previous = values.put(name, value);
      if (previous != null && !previous.equals(value)) {
        throw new InputException(
            "%s gives '%s' both '%s' and '%s'; keep one.", setting, name, previous, value);
      }
    }
    return values;
  }

  /**
   * The index of the separator, or -1. Names and labels may hold '=' too, so it is where the
   * longest known name ends, and else the first.
   */
  public static int findSeparator(String argument, Predicate<String> known) {
    int separator = argument.lastIndexOf('=');
    while (separator > argument.indexOf('=') && !isKnown(argument.substring(0, separator), known)) {
      separator = argument.lastIndexOf('=', separator - 1);
    }
    return separator;
  }

  private static boolean isKnown(String rawName, Predicate<String> known) {
    return known.test(rawName) || known.test(rawName.strip());
  }
}
