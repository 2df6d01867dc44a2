package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects a file's first records: many narrow ones or a few wide ones, and all comments. */
final class RecordSample {
  private static final int MIN_RECORDS = 12;
  private static final int MAX_RECORDS = 200;
  private static final int TARGET_CHARACTERS = 16_000;
  private static final int MAX_CHARACTERS = 16_000_000;

  private final List<Line> lines = new ArrayList<>();
  private int recordCount;
  private long characterCount;
  private long commentCharacterCount;

  /** Returns false for a blank record, which is not kept. */
  boolean add(long number, List<String> cells) {
    List<String> cleaned = new ArrayList<>(cells.size());
    long length = cells.size();
    for (String cell : cells) {
      cleaned.add(CellText.clean(cell));
      length += cell.length();
    }
    Line line = new Line(number, cleaned);
    boolean blank = line.countNonEmptyCells() == 0;
    if (!blank) {
      lines.add(line);
    }
    if (blank || line.startsWithHash()) {
      commentCharacterCount += length;
    } else {
      recordCount++;
      characterCount += length;
    }
    return !blank;
  }

  boolean isFull() {
    return recordCount >= MAX_RECORDS
        || (recordCount >= MIN_RECORDS && characterCount >= TARGET_CHARACTERS)
        || characterCount + commentCharacterCount >= MAX_CHARACTERS;
  }

  List<Line> lines() {
    return lines;
  }

  /** The lines, extended with empty cells to equal length. */
  List<Line> padLines() {
    int width = lines.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
    List<Line> padded = new ArrayList<>();
    for (Line line : lines) {
      List<String> cells = new ArrayList<>(line.cells());
      cells.addAll(Collections.nCopies(width - cells.size(), ""));
      padded.add(new Line(line.number(), cells));
    }
    return padded;
  }

  /** The most frequent number of cells outside comments; the larger one in a tie. */
  static int findModalLength(List<Line> lines) {
    Map<Integer, Integer> counts = new HashMap<>();
    int modalLength = 0;
    for (Line line : lines) {
      int length = line.cells().size();
      int count = counts.getOrDefault(length, 0) + (line.startsWithHash() ? 0 : 1);
      counts.put(length, count);
      int best = counts.getOrDefault(modalLength, 0);
      if (count > best || (count == best && length > modalLength)) {
        modalLength = length;
      }
    }
    return modalLength;
  }
}
