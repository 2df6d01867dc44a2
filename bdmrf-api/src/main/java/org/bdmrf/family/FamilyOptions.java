package org.bdmrf.family;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;

/** A plugin's settings by name. Each is a Double, a String, a Boolean, or a list of those. */
public record FamilyOptions(Map<String, Object> values) implements Serializable {
  public static final FamilyOptions NONE = new FamilyOptions(Map.of());

  public FamilyOptions {
    // Model files list the options in this order, so it must not depend on hashing.
    values =
        Collections.unmodifiableMap(
            values instanceof SequencedMap ? new LinkedHashMap<>(values) : new TreeMap<>(values));
  }

  public FamilyOptions with(String name, double number) {
    return put(name, number);
  }

  public FamilyOptions with(String name, List<?> items) {
    return put(name, List.copyOf(items));
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  /** The option as a number; an {@link InputException} if it is absent or something else. */
  public double number(String name) {
    if (values.get(name) instanceof Number number) {
      return number.doubleValue();
    }
    throw new InputException("The option '%s' needs a number.", name);
  }

  /** The option as a whole number within limits; otherwise an {@link InputException}. */
  public int wholeNumber(String name, int minimum, int maximum) {
    double number = number(name);
    if (number < minimum || number > maximum || number != Math.rint(number)) {
      throw new InputException(
          "The option '%s' must be a whole number from %d to %d, not %s.",
          name, minimum, maximum, NumberColumn.format(number));
    }
    return (int) number;
  }

  /** The option as a list; an {@link InputException} if it is absent or something else. */
  public List<?> list(String name) {
    if (values.get(name) instanceof List<?> list) {
      return list;
    }
    throw new InputException("The option '%s' needs a list.", name);
  }

  private FamilyOptions put(String name, Object value) {
    Map<String, Object> changed = new TreeMap<>(values);
    changed.put(name, value);
    return new FamilyOptions(changed);
  }
}
