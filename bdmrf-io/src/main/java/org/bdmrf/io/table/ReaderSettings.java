package org.bdmrf.io.table;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The settings of a {@link TableReader} that affect the table. Only a fresh copy is modified. */
final class ReaderSettings {
  List<String> missingMarkers = List.of();
  List<String> notMissing = List.of();
  Orientation orientation = Orientation.CHECKED;
  Charset encoding = StandardCharsets.UTF_8;
  Optional<Character> decimalMark = Optional.empty();
  Optional<String> sheet = Optional.empty();
  Predicate<String> keepsSourceText = _ -> false;
  boolean keepsSparse;

  ReaderSettings copy() {
    ReaderSettings copy = new ReaderSettings();
    copy.missingMarkers = missingMarkers;
    copy.notMissing = notMissing;
    copy.orientation = orientation;
    copy.encoding = encoding;
    copy.decimalMark = decimalMark;
    copy.sheet = sheet;
    copy.keepsSourceText = keepsSourceText;
    copy.keepsSparse = keepsSparse;
    return copy;
  }

  /** Lists the settings that differ from the defaults. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("; ");
    if (!missingMarkers.isEmpty()) {
      text.add("missingMarkers " + String.join(",", missingMarkers));
    }
    if (!notMissing.isEmpty()) {
      text.add("notMissing " + String.join(",", notMissing));
    }
    if (orientation != Orientation.CHECKED) {
      text.add("orientation " + orientation);
    }
    if (!encoding.equals(StandardCharsets.UTF_8)) {
      text.add("encoding " + encoding);
    }
    decimalMark.ifPresent(mark -> text.add("decimal " + mark));
    sheet.ifPresent(name -> text.add("sheet " + name));
    return text.toString();
  }
}
