package org.bdmrf.app.cli.worker;

import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Typed access to a decoded map. A missing or mistyped field is a defect of the client. */
record Fields(Map<String, Object> entries) {

  @SuppressWarnings("unchecked") // ValueReader creates no other kind of map.
  static Fields of(Object value) {
    return new Fields((Map<String, Object>) value);
  }

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  Object get(String key) {
    return Objects.requireNonNull(entries.get(key), key);
  }

  String getString(String key) {
    return ((String[]) get(key))[0];
  }
}
