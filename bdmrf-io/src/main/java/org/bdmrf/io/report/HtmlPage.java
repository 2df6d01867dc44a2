package org.bdmrf.io.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.bdmrf.io.graph.Markup;
import org.bdmrf.io.json.JsonWriter;
import org.jspecify.annotations.Nullable;

/** Joins the page's template, styles, scripts and data into one file. */
final class HtmlPage {
  private static final String D3 = "META-INF/resources/webjars/d3/7.9.2/";
  private static final List<String> STYLES = List.of("page.css", "network.css", "print.css");

  /** Each after those that it imports. */
  private static final List<String> SCRIPTS =
      List.of(
          "format.js",
          "download.js",
          "pager.js",
          "table.js",
          "distributions.js",
          "grid.js",
          "surface.js",
          "marks.js",
          "graph.js",
          "scene.js",
          "labels.js",
          "painter.js",
          "legend.js",
          "viewport.js",
          "figure.js",
          "sidebar.js",
          "controls.js",
          "explorer.js",
          "page.js");

  /** The scripts become one inline module, in which their imports of each other are redundant. */
  private static final Pattern IMPORT = Pattern.compile("(?m)^import [^;]*;$");

  private HtmlPage() {}

  /** Fills the template in one pass, so that no user's text is ever searched for a placeholder. */
  static void write(Report report, Writer out) throws IOException {
    String template = readResource("report.html");
    int offset = 0;
    for (int placeholder = template.indexOf("{{");
        placeholder >= 0;
        placeholder = template.indexOf("{{", offset)) {
      out.write(template, offset, placeholder - offset);
      offset = template.indexOf("}}", placeholder) + 2;
      out.write(resolvePlaceholder(template.substring(placeholder + 2, offset - 2), report));
    }
    out.write(template.substring(offset));
  }

  private static String resolvePlaceholder(String placeholder, Report report) throws IOException {
    return switch (placeholder) {
      case "title" -> Markup.escape(report.title());
      case "styles" -> concatenate(STYLES);
      case "data" -> formatData(report);
      case "d3-licence" -> readD3Resource("LICENSE");
      case "d3" -> readD3Resource("dist/d3.min.js");
      case "scripts" -> IMPORT.matcher(concatenate(SCRIPTS)).replaceAll("");
      default ->
          throw new IllegalStateException(
              "The template has an unknown placeholder: " + placeholder);
    };
  }

  /** Without any "&lt;", the data cannot end its script element or open a comment in it. */
  private static String formatData(Report report) throws IOException {
    StringWriter json = new StringWriter();
    new PageData(new JsonWriter(json)).write(report);
    return json.toString().replace("<", "\\u003c");
  }

  private static String concatenate(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      text.append(readResource(name)).append('\n');
    }
    return text.toString();
  }

  private static String readResource(String name) throws IOException {
    return read(name, HtmlPage.class.getResourceAsStream(name));
  }

  private static String readD3Resource(String name) throws IOException {
    return read(D3 + name, HtmlPage.class.getClassLoader().getResourceAsStream(D3 + name));
  }

  private static String read(String name, @Nullable InputStream resource) throws IOException {
    if (resource == null) {
      throw new IllegalStateException("The installation lacks the resource " + name);
    }
    try (resource) {
      return new String(resource.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
