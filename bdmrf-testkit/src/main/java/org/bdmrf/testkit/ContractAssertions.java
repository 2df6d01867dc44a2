package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.bdmrf.plugin.Plugin;

/** Assertions that the contracts share. */
final class ContractAssertions {
  private ContractAssertions() {}

  /** The tolerance is absolute up to a size of 1, and relative beyond. NaN never passes. */
  static void assertClose(double expected, double actual, double tolerance, String what) {
    assertTrue(Double.isFinite(expected), () -> what + " should be compared with " + expected);
    assertEquals(expected, actual, tolerance * Math.max(1, Math.abs(expected)), what);
  }

  static void assertWellNamed(Plugin plugin) {
    assertTrue(
        plugin.name().matches("[a-z0-9]+(-[a-z0-9]+)*"),
        "A plugin's name is lower case, with hyphens between words: " + plugin.name());
  }

  /** What another machine would receive. */
  static <T> T serializedCopy(T original, Class<T> type) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(original);
      }
      try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
        return type.cast(in.readObject());
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError("It must be serializable, so that tasks can travel", e);
    }
  }
}
