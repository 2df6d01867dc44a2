package org.bdmrf.io.mixed;

import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import org.bdmrf.data.InputException;
import tools.jackson.core.io.NumberInput;

/** The tokens of a UAI file. Lines matter only to messages, and to comments after a '#'. */
final class UaiTokens {
  private static final int MAX_LENGTH = 1100;
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private final Reader text;
  private final String source;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder token = new StringBuilder();
  private int position;
  private int limit;
  private int next = ' ';
  private int line = 1;

  UaiTokens(Reader text, String source) {
    this.text = text;
    this.source = source;
  }

  boolean hasNext() throws IOException {
    boolean comment = false;
    while (next >= 0 && (comment || next == '#' || isSpace(next))) {
      comment = (comment || next == '#') && next != '\n' && next != '\r';
      line += next == '\n' ? 1 : 0;
      advance();
    }
    return next >= 0;
  }

  /** The next token, which messages describe as {@code expected}. */
  String readToken(String expected) throws IOException {
    if (!hasNext()) {
      throw createError("The file ends where " + expected + " should be. Is it truncated?");
    }
    token.setLength(0);
    for (; next >= 0 && next != '#' && !isSpace(next) && token.length() < MAX_LENGTH; advance()) {
      token.append((char) next);
    }
    if (token.length() == MAX_LENGTH) {
      throw createUnexpectedTokenError(expected);
    }
    return token.toString();
  }

  int readInteger(String expected, int min, int max) throws IOException {
    double number = readWeight(expected);
    if (number != Math.rint(number) || number < min || number > max) {
      throw createUnexpectedTokenError(
          String.format(Locale.ROOT, "%s, from %d to %,d", expected, min, max));
    }
    return (int) number;
  }

  /** A finite number of at least 0. */
  double readWeight(String expected) throws IOException {
    double number = parseWeight(readToken(expected));
    if (Double.isNaN(number)) {
      throw createUnexpectedTokenError(expected + ", finite and not negative");
    }
    return number;
  }

  /** NaN unless the token is a finite number of at least 0. */
  static double parseWeight(String token) {
    try {
      double number = NumberInput.parseDouble(token, true);
      return number >= 0 && number <= Double.MAX_VALUE ? number : Double.NaN;
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** The start of a token, made safe to print. */
  static String createExcerpt(String token) {
    return token.substring(0, Math.min(token.length(), 30)).replaceAll("\\p{C}", "?");
  }

  /** The error for the last token read. */
  InputException createUnexpectedTokenError(String expected) {
    String excerpt = createExcerpt(token.toString());
    return createError("Expected " + expected + ", but found '" + excerpt + "'.");
  }

  InputException createError(String message) {
    return new InputException("%s, line %d: %s", source, line, message);
  }

  private static boolean isSpace(int character) {
    return character <= ' '
        || character == BYTE_ORDER_MARK
        || (character > '~' && Character.isSpaceChar(character));
  }

  private void advance() throws IOException {
    if (position >= limit) {
      limit = text.read(buffer);
      position = 0;
    }
    next = limit < 0 ? -1 : buffer[position++];
  }
}
