package org.bdmrf.io.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.bdmrf.io.graph.Examples;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Layout;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class FigureTest {
  private final NetworkView view = Examples.createHostileView();
  private final Layout layout = Layout.of(view.network());

  @Test
  void namesStayTextAndTheLegendExplainsWhatIsDrawn() throws Exception {
    String svg = Examples.text(NetworkFigure.draw(List.of(view), layout));
    assertThat(Examples.findElements(svg, "text").stream().map(Element::getTextContent))
        .contains("a\"b", "=1+1", "日本語", "<b>", "</script><img src=x")
        .contains("positive", "negative", "directed")
        .doesNotContain("no sign");
    assertThat(svg).doesNotContain("NaN", "<img");
  }

  @Test
  void widthsAreProportionalToStrengths() throws Exception {
    String svg = Examples.text(NetworkFigure.draw(List.of(view), layout));
    double[] widths =
        Examples.findElements(svg, "path").stream()
            .filter(path -> path.getAttribute("stroke").equals(Palette.POSITIVE))
            .filter(path -> path.hasAttribute("stroke-opacity"))
            .mapToDouble(path -> Double.parseDouble(path.getAttribute("stroke-width")))
            .toArray();
    double unit = widths[0];
    assertThat(widths)
        .containsExactly(new double[] {unit, 2 * unit, 3 * unit, 5 * unit}, within(0.03));
  }

  @Test
  void severalNetworksGetAPanelEachAndOneLegend() throws Exception {
    List<NetworkView> views = List.of(view.withTitle("women"), view.withTitle("men"));
    String svg = Examples.text(NetworkFigure.draw(views, layout));
    assertThat(Examples.findElements(svg, "text").stream().map(Element::getTextContent))
        .containsOnlyOnce("women", "men", "Strength");
  }
}
