package org.bdmrf.data;

import org.jspecify.annotations.Nullable;

/** An error in the user's data, model or settings. The message names its location and remedy. */
public final class InputException extends RuntimeException {
  private final Message message;

  /** Takes the format and arguments of {@link Message#of}. */
  public InputException(String format, @Nullable Object... arguments) {
    this(Message.of(format, arguments));
  }

  public InputException(Message message) {
    super(message.toString());
    this.message = message;
  }

  /** The message with its settings still symbolic. Nest this one, not {@link #getMessage}. */
  public Message message() {
    return message;
  }
}
