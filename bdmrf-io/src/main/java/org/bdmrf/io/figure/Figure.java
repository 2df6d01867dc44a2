package org.bdmrf.io.figure;

import java.io.IOException;
import java.io.Writer;
import org.bdmrf.io.graph.Markup;
import org.bdmrf.io.output.Content;

/**
 * An SVG figure with live text. Its units are a quarter of a millimeter.
 *
 * @param description what it shows, for those who cannot see it
 * @param body the SVG elements
 */
public record Figure(String description, double width, double height, String body)
    implements Content {
  @Override
  public void writeTo(Writer out) throws IOException {
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write(toSvg());
  }

  /** The {@code svg} element. */
  public String toSvg() {
    Svg svg = new Svg().raw("<svg").with("xmlns", "http://www.w3.org/2000/svg").with("role", "img");
    svg.raw(" width=\"").number(width / 4).raw("mm\" height=\"").number(height / 4).raw("mm\"");
    svg.point(" viewBox=\"0 0 ", width, height).raw("\"");
    svg.with("font-family", "Helvetica, Arial, sans-serif").with("fill", Svg.FOREGROUND).raw(">\n");
    svg.raw("<title>").raw(Markup.escape(description)).raw("</title>\n");
    svg.raw("<rect").with("width", width).with("height", height).with("fill", "#FFFFFF").close();
    return svg.raw(body).raw("</svg>\n").toString();
  }
}
