package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;

/**
 * Splits lines whose columns are aligned with runs of spaces. A cell is matched to the name that it
 * overlaps, so that it may be blank or hold single spaces. Otherwise every word is a cell.
 */
final class AlignedColumns {
  /** The fraction of the sampled lines that must fit. Any other is an error with a line number. */
  private static final double MIN_FITTING_FRACTION = 0.8;

  /** Text, and its range of character indexes in a line. */
  private record Span(String text, int start, int end) {}

  private final long headerLine;
  private final List<Span> names;

  /** Whether rows start with a cell that has no name, as R and pandas print them. */
  private final boolean hasRowNames;

  private AlignedColumns(long headerLine, List<Span> names, boolean hasRowNames) {
    this.headerLine = headerLine;
    this.names = names;
    this.hasRowNames = hasRowNames;
  }

  /** The layout of the first lines, by line number, if they are aligned text. */
  static Optional<AlignedColumns> detect(SortedMap<Long, String> sample) {
    SortedMap<Long, String> lines = new TreeMap<>(sample);
    lines.values().removeIf(AlignedColumns::isDecoration);
    if (lines.values().stream().noneMatch(line -> line.stripTrailing().contains("  "))
        || lines.values().stream().anyMatch(AlignedColumns::hasSeparatingComma)) {
      return Optional.empty();
    }
    // The header is the first line that the others fit, which skips a title.
    for (long headerLine : lines.keySet().stream().limit(3).toList()) {
      Collection<String> body = lines.tailMap(headerLine + 1).values();
      String header = lines.getOrDefault(headerLine, "");
      Optional<AlignedColumns> best =
          Stream.of(findSpans(header, 2), findSpans(header, 1))
              .filter(names -> names.size() > 1)
              .flatMap(names ->
                  Stream.of(
                      new AlignedColumns(headerLine, names, false),
                      new AlignedColumns(headerLine, names, true)))
              .filter(layout -> layout.fits(body))
              .max(
                  Comparator.<AlignedColumns>comparingLong(layout -> layout.countAlignedRows(body))
                      .thenComparingLong(layout -> layout.countRowsOfSingleWords(body)));
      if (best.isPresent()) {
        return best;
      }
    }
    return Optional.empty();
  }

  /** A line's cells, of which it has none if it is no part of the table. */
  List<String> split(String source, long lineNumber, String line) {
    if (isDecoration(line)) {
      return List.of();
    }
    if (lineNumber < headerLine) {
      return List.of(line);
    }
    if (lineNumber == headerLine) {
      return Stream.concat(
              hasRowNames ? Stream.of("") : Stream.empty(), names.stream().map(Span::text))
          .toList();
    }
    return splitRow(line)
        .orElseThrow(() ->
            new InputException(
                "%s, line %d has %d words, which do not align with the header's %d names. Write NA"
                    + " for each missing value, and put quotes around a cell that holds a space.",
                source, lineNumber, findSpans(line, 1).size(), names.size()));
  }

  private boolean fits(Collection<String> body) {
    List<List<String>> rows = body.stream().flatMap(line -> splitRow(line).stream()).toList();
    long multipleCellCount =
        rows.stream().filter(cells -> new Line(0, cells).countNonEmptyCells() > 1).count();
    return rows.size() >= MIN_FITTING_FRACTION * body.size() && 2 * multipleCellCount > body.size();
  }

  private long countAlignedRows(Collection<String> body) {
    return body.stream()
        .filter(line ->
            matchByPosition(findSpans(line, 1))
                .or(() -> matchByPosition(findSpans(line, 2)))
                .isPresent())
        .count();
  }

  /** The rows that need no blank cell, and no space within a cell. */
  private long countRowsOfSingleWords(Collection<String> body) {
    return body.stream()
        .filter(
            line -> splitRow(line).map(List::size).equals(Optional.of(findSpans(line, 1).size())))
        .count();
  }

  private Optional<List<String>> splitRow(String line) {
    List<Span> words = findSpans(line, 1);
    if (hasRowNames && words.getFirst().end() > names.getFirst().start()) {
      return Optional.empty();
    }
    // Two numbers are two cells, even if only one space separates them.
    boolean isNumeric = words.stream().allMatch(word -> NumberSyntax.isNumber(word.text()));
    List<Span> phrases = isNumeric ? words : findSpans(line, 2);
    return matchByPosition(words)
        .or(() -> matchByPosition(phrases))
        .or(() -> matchByCount(phrases))
        .or(() -> matchByCount(words));
  }

  private Optional<List<String>> matchByCount(List<Span> spans) {
    return spans.size() == names.size() + (hasRowNames ? 1 : 0)
        ? Optional.of(spans.stream().map(Span::text).toList())
        : Optional.empty();
  }

  /** Requires each span to share its start or its end with a name, and to overlap no other. */
  private Optional<List<String>> matchByPosition(List<Span> spans) {
    int offset = hasRowNames ? 1 : 0;
    String[] cells = new String[names.size() + offset];
    Arrays.fill(cells, "");
    if (hasRowNames) {
      cells[0] = spans.getFirst().text();
    }
    int index = 0;
    for (Span span : spans.subList(offset, spans.size())) {
      while (index < names.size() && names.get(index).end() <= span.start()) {
        index++;
      }
      if (index == names.size()
          || (span.start() != names.get(index).start() && span.end() != names.get(index).end())
          || (index + 1 < names.size() && span.end() > names.get(index + 1).start())) {
        return Optional.empty();
      }
      cells[offset + index++] = span.text();
    }
    return Optional.of(List.of(cells));
  }

  /** The texts between runs of at least {@code minSpaceCount} spaces, outside quotes. */
  private static List<Span> findSpans(String line, int minSpaceCount) {
    String separator = " ".repeat(minSpaceCount);
    List<Span> spans = new ArrayList<>();
    int length = line.stripTrailing().length();
    for (int start = 0; start < length; start++) {
      if (line.charAt(start) != ' ') {
        int closingQuote = line.charAt(start) == '"' ? line.indexOf('"', start + 1) : -1;
        int next = line.indexOf(separator, Math.max(start, closingQuote));
        int end = next < 0 ? length : Math.min(next, length);
        int quoteWidth = closingQuote == end - 1 ? 1 : 0;
        spans.add(new Span(line.substring(start + quoteWidth, end - quoteWidth), start, end));
        start = end;
      }
    }
    return spans;
  }

  /** Whether a line has a comma that is not inside a number. */
  private static boolean hasSeparatingComma(String line) {
    return line.replaceAll("\\d,(?=\\d)", "").contains(",");
  }

  /** Whether a line is blank, a comment, or a rule such as the dashes below a header. */
  private static boolean isDecoration(String line) {
    return line.isBlank()
        || line.startsWith("#")
        || line.chars().allMatch(c -> c <= ' ' || "-=+`".indexOf(c) >= 0);
  }
}
