package org.bdmrf.io.graph;

/** Makes users' text safe in XML and HTML, between tags and inside double quotes. */
public final class Markup {
  private Markup() {}

  /** Characters that XML cannot hold at all become U+FFFD. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"' -> escaped.append("&quot;");
        case '\t', '\n', '\r' -> escaped.append("&#").append((int) character).append(';');
        default ->
            escaped.append(character < ' ' || character > 0xFFFD ? (char) 0xFFFD : character);
      }
    }
    return escaped.toString();
  }
}
