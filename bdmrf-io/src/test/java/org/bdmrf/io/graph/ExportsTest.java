package org.bdmrf.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.bdmrf.data.NumberColumn;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class ExportsTest {
  private final NetworkView view = Examples.createHostileView();

  @Test
  void graphMlKeepsNamesDirectionsAndNumbers() throws Exception {
    String xml = Examples.text(out -> GraphMlWriter.write(view, out));
    assertThat(Examples.findElements(xml, "node").stream().map(node -> node.getAttribute("id")))
        .containsExactlyElementsOf(Examples.HOSTILE);
    assertThat(Examples.findElements(xml, "graph").get(0).getAttribute("edgedefault"))
        .isEqualTo("directed");
    Element edge = Examples.findElements(xml, "edge").get(1);
    assertThat(edge.getAttribute("source")).isEqualTo("a\"b");
    assertThat(edge.getAttribute("target")).isEqualTo("=1+1");
    assertThat(edge.getTextContent()).isEqualTo("true" + "true" + "-0.8" + "-0.4" + "0.4");
    assertThat(Examples.findElements(xml, "key").stream().map(key -> key.getAttribute("attr.name")))
        .endsWith("coefficient", "strength", "weight");
    assertThat(edge.hasAttribute("directed")).isFalse();
    assertThat(Examples.findElements(xml, "edge").get(0).getAttribute("directed"))
        .isEqualTo("False");
    assertThat(xml).doesNotContain("NaN");
  }

  @Test
  void controlCharactersLeaveXmlWellFormed() throws Exception {
    String xml = "<a b=\"" + Markup.escape("x\ny" + (char) 1) + "\"/>";
    assertThat(Examples.findElements(xml, "a").get(0).getAttribute("b"))
        .isEqualTo("x\ny" + (char) 0xFFFD);
  }

  @Test
  void dotQuotesLabelsAndMarksUndirectedEdges() throws Exception {
    assertThat(Examples.text(out -> DotWriter.write(view, out)))
        .contains("label=\"a\\\"b\"", "label=\"x\\\\N,y\"", "&amp;lt;")
        .contains("n0 -> n1 [dir=none, strength=\"0.5\"", "n1 -> n2 [strength=\"-0.4\"");
  }

  @Test
  void theMatrixIsSymmetricExceptAtDirectedEdges() throws Exception {
    List<String> rows =
        Examples.text(out -> AdjacencyMatrix.write(view.network(), out)).lines().toList();
    assertThat(rows).hasSize(7);
    assertThat(rows.get(2)).isEqualTo("\"a\"\"b\",0.5,0,-0.4,0,0,0");
    assertThat(rows.get(3)).isEqualTo("'=1+1,0,0,0,0.3,0,0");
  }

  @Test
  void aColumnOfTheWrongLengthIsRefused() {
    assertThatThrownBy(() -> view.withEdgeColumn(new NumberColumn("lower", new double[2])))
        .hasMessage("Column 'lower' has 2 rows, not 5");
  }
}
