package org.bdmrf.selection;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;

/** The options that a user gave to a {@link GraphSelector}, as text by key. */
public record SelectorOptions(Map<String, String> values) {
  public SelectorOptions {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** Parses {@code key=value,key=value}, which may be empty. */
  public static SelectorOptions parse(String text) {
    Map<String, String> values = new TreeMap<>();
    for (String option : text.isBlank() ? new String[0] : text.split(",", -1)) {
      String[] parts = option.split("=", 2);
      if (parts.length < 2 || values.put(parts[0].strip(), parts[1].strip()) != null) {
        throw new InputException(
            "Selector options are written key=value,key=value, each key once, not '%s'.", text);
      }
    }
    return new SelectorOptions(values);
  }

  /** Throws an {@link InputException} if there is an option other than the given ones. */
  public void requireOnly(String... keys) {
    for (String key : values.keySet()) {
      if (!List.of(keys).contains(key)) {
        throw new InputException(
            "The selector has no option '%s'. It takes %s.",
            key, keys.length == 0 ? "none" : String.join(", ", keys));
      }
    }
  }

  /** An option as a number; an {@link InputException} if it is something else. */
  public double getDouble(String key, double defaultValue) {
    String text = values.get(key);
    if (text != null && !LabelColumn.isNumber(text)) {
      throw new InputException("The selector option '%s' must be a number, not '%s'.", key, text);
    }
    return text == null ? defaultValue : Double.parseDouble(text);
  }

  /** An option as an integer; an {@link InputException} if it is something else. */
  public int getInt(String key, int defaultValue) {
    double value = getDouble(key, defaultValue);
    if (value != (int) value) {
      throw new InputException(
          "The selector option '%s' must be an integer, not '%s'.", key, values.get(key));
    }
    return (int) value;
  }
}
