package org.bdmrf.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Text for the user, whose {@link Setting}s stay symbolic until a front end renders it. */
public final class Message implements Serializable {
  private final String format;
  private final List<Serializable> arguments;

  private Message(String format, List<Serializable> arguments) {
    this.format = format;
    this.arguments = arguments;
  }

  /**
   * Formats as {@link String#format} does, the same in every locale. A {@code %s} may take a {@link
   * Setting} or another message.
   */
  public static Message of(String format, @Nullable Object... arguments) {
    Serializable[] captured = new Serializable[arguments.length];
    Arrays.setAll(captured, i -> capture(arguments[i]));
    return new Message(format, List.of(captured));
  }

  /** The text, with each setting named by the given function. */
  public String render(Function<Setting, String> settingNames) {
    Object[] rendered =
        arguments.stream()
            .map(argument ->
                switch (argument) {
                  case Setting setting -> settingNames.apply(setting);
                  case Message nested -> nested.render(settingNames);
                  default -> argument;
                })
            .toArray();
    return String.format(Locale.ROOT, format, rendered);
  }

  /** The text for a Java caller. */
  @Override
  public String toString() {
    return render(setting -> "'" + setting.parameterName() + "'");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message message
        && format.equals(message.format)
        && arguments.equals(message.arguments);
  }

  @Override
  public int hashCode() {
    return 31 * format.hashCode() + arguments.hashCode();
  }

  /** Other arguments become text at once, so that a message is immutable and serializable. */
  private static Serializable capture(@Nullable Object argument) {
    return switch (argument) {
      case Setting setting -> setting;
      case Message nested -> nested;
      case Number number -> number;
      case null, default -> String.valueOf(argument);
    };
  }
}
