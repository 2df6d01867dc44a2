package org.bdmrf.io.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.data.InputException;

/** Parses a general matrix of real numbers in Matrix Market's coordinate or array layout. */
final class MatrixMarketParser {
  private static final Pattern BANNER =
      Pattern.compile(
          "(?i)%%MatrixMarket\\s+matrix\\s+(coordinate|array)\\s+(real|double|(?:unsigned-)?integer|pattern)\\s+general");

  /** The format limits a line to this many characters. */
  private static final int MAX_TOKEN_LENGTH = 1024;

  /** Up to this many digits are exact in a double. */
  private static final int EXACT_DIGITS = 15;

  private final InputStream stream;
  private final String source;
  private final byte[] buffer = new byte[1 << 16];

  private int position;
  private int limit;
  private long lineNumber = 1;
  private final boolean hasCoordinates;
  private final boolean hasValues;
  private final long rowCount;
  private final long columnCount;
  private final long entryCount;

  /** Reads the banner and the dimensions. */
  MatrixMarketParser(InputStream stream, String source) throws IOException {
    this.stream = stream;
    this.source = source;
    StringBuilder line = new StringBuilder();
    for (; peek() >= 0 && peek() != '\n' && line.length() < MAX_TOKEN_LENGTH; position++) {
      line.append((char) peek());
    }
    Matcher banner = BANNER.matcher(line.toString().strip());
    if (!banner.matches()) {
      throw createError(
          "the banner must declare a general matrix of real, integer or pattern entries, as a table of cases by variables is");
    }
    hasCoordinates = banner.group(1).equalsIgnoreCase("coordinate");
    hasValues = !banner.group(2).equalsIgnoreCase("pattern");
    skipToNextEntry();
    rowCount = readInteger();
    columnCount = readInteger();
    entryCount = hasCoordinates ? readInteger() : (long) ((double) rowCount * columnCount);
  }

  int rowCount() {
    return Math.toIntExact(rowCount);
  }

  int columnCount() {
    return Math.toIntExact(columnCount);
  }

  SparseMatrixBuilder readMatrix(boolean variablesInRows) throws IOException {
    SparseMatrixBuilder matrix =
        variablesInRows
            ? new SparseMatrixBuilder(source, columnCount, rowCount, entryCount)
            : new SparseMatrixBuilder(source, rowCount, columnCount, entryCount);
    for (long entry = 0; entry < entryCount; entry++) {
      if (!skipToNextEntry()) {
        throw new InputException(
            "%s is truncated: it has %,d of its %,d entries. Copy or export it again.",
            source, entry, entryCount);
      }
      long row = hasCoordinates ? readInteger() - 1 : entry % rowCount;
      long column = hasCoordinates ? readInteger() - 1 : entry / rowCount;
      double value = hasValues ? readNumber() : 1;
      matrix.add(variablesInRows ? column : row, variablesInRows ? row : column, value);
    }
    if (skipToNextEntry()) {
      throw createError("there are more than the declared " + entryCount + " entries");
    }
    return matrix;
  }

  /** Skips the line's end, and any blank lines and comments. Returns false at the file's end. */
  private boolean skipToNextEntry() throws IOException {
    long startLine = lineNumber;
    boolean inComment = false;
    for (int next = peek(); next >= 0; position++, next = peek()) {
      if (next == '\n') {
        lineNumber++;
      }
      inComment = next == '%' || (inComment && next != '\n');
      if (next > ' ' && !inComment) {
        if (lineNumber == startLine) {
          throw createError("the line has too many numbers");
        }
        return true;
      }
    }
    return false;
  }

  private long readInteger() throws IOException {
    double value = readNumber();
    if (value < 0 || value != Math.rint(value)) {
      throw createError("an index or a size is " + value + ", not a nonnegative integer");
    }
    return (long) value;
  }

  private double readNumber() throws IOException {
    for (int next = peek(); next == ' ' || next == '\t'; next = peek()) {
      position++;
    }
    if (limit - position < MAX_TOKEN_LENGTH) {
      refill();
    }
    int start = position;
    int maxEnd = Math.min(limit, start + MAX_TOKEN_LENGTH);
    int end = start;
    long integer = 0;
    boolean allDigits = true;
    for (; end < maxEnd && (buffer[end] & 0xFF) > ' '; end++) {
      int digit = buffer[end] - '0';
      allDigits &= digit >= 0 && digit <= 9;
      integer = 10 * integer + digit;
    }
    position = end;
    int length = end - start;
    if (allDigits && length > 0 && length <= EXACT_DIGITS) {
      return (double) integer;
    }
    String text = new String(buffer, start, length, StandardCharsets.US_ASCII);
    try {
      return text.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException _) {
      throw createError(length == 0 ? "the line is truncated" : "an entry is not a number");
    }
  }

  /** The next byte, or -1 at the file's end. */
  private int peek() throws IOException {
    return position < limit ? buffer[position] & 0xFF : refill();
  }

  /** Moves the unread bytes to the front, reads more, and returns what {@link #peek} does. */
  private int refill() throws IOException {
    int remaining = limit - position;
    System.arraycopy(buffer, position, buffer, 0, remaining);
    position = 0;
    limit = remaining + stream.readNBytes(buffer, remaining, buffer.length - remaining);
    return limit > 0 ? buffer[0] & 0xFF : -1;
  }

  private InputException createError(String problem) {
    return new InputException(
        "%s, line %d: %s. Export the matrix again.", source, lineNumber, problem);
  }
}
