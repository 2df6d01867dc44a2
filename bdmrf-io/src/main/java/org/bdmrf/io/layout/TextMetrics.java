package org.bdmrf.io.layout;

import java.util.ArrayList;
import java.util.List;

/** Widths and line breaks of text in Helvetica or Arial, without loading a font. */
public final class TextMetrics {
  private TextMetrics() {}

  /** A slight overestimate of the text's width. */
  public static double estimateWidth(String text, double fontSize) {
    double ems = 0;
    for (int i = 0; i < text.length(); i++) {
      ems += estimateEms(text.charAt(i));
    }
    return ems * fontSize;
  }

  /** The text, with its middle left out if it is too long. Names often differ only at the end. */
  public static String truncate(String text, int maxLength) {
    if (text.codePointCount(0, text.length()) <= maxLength) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, maxLength - 1 - maxLength / 3))
        + "…"
        + text.substring(text.offsetByCodePoints(text.length(), -(maxLength / 3)));
  }

  /** Breaks text at spaces into lines of at most {@code maxLength} characters, or of one word. */
  public static List<String> wrapLines(String text, int maxLength) {
    List<String> lines = new ArrayList<>();
    String rest = text.strip();
    while (rest.length() > maxLength && rest.contains(" ")) {
      int space = rest.lastIndexOf(' ', maxLength);
      space = space > 0 ? space : rest.indexOf(' ');
      lines.add(rest.substring(0, space));
      rest = rest.substring(space).strip();
    }
    lines.add(rest);
    return lines;
  }

  private static double estimateEms(char character) {
    if (" fijltI.,:;!|'()[]/".indexOf(character) >= 0) {
      return 0.29;
    }
    if ("mwMW@%…".indexOf(character) >= 0 || character >= 0x2E80) {
      return character < 0x80 ? 0.92 : 1.02;
    }
    return Character.isUpperCase(character) ? 0.73 : 0.57;
  }
}
