package org.bdmrf.io.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.io.graph.Examples;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 6, 28, 48, 405})
  void nodesAndLabelsStayOnThePageAndApart(int nodes) {
    Layout layout = Layout.of(Examples.clustered(nodes, 3, "Quality of sleep ", nodes));
    Rectangle2D page = new Rectangle2D.Double(0, 0, Layout.WIDTH, layout.height());
    List<Rectangle2D> boxes = new ArrayList<>();
    for (Label label : placeLabels(layout)) {
      double left = layout.x()[label.node()] + label.dx() - label.width() / 2;
      double top = layout.y()[label.node()] + label.dy() - label.height() / 2;
      Rectangle2D box = new Rectangle2D.Double(left, top, label.width(), label.height());
      assertThat(page.contains(box)).isTrue();
      assertThat(boxes).noneMatch(box::intersects);
      boxes.add(box);
    }
    assertThat(boxes.size()).isGreaterThanOrEqualTo(nodes > 100 ? 30 : nodes);
    for (int i = 0; i < nodes; i++) {
      assertThat(page.contains(layout.x()[i], layout.y()[i])).isTrue();
      for (int j = 0; j < i; j++) {
        assertThat(computeDistance(layout, i, j)).isGreaterThan(2 * layout.scale().radius());
      }
    }
  }

  @Test
  void nodesOfAClusterAreAdjacent() {
    Layout layout = Layout.of(Examples.clustered(300, 6, "v", 1));
    int sameClusterCount = 0;
    for (int i = 0; i < 300; i++) {
      int node = i;
      int nearest =
          IntStream.range(0, 300)
              .filter(other -> other != node)
              .boxed()
              .min(Comparator.comparingDouble(other -> computeDistance(layout, node, other)))
              .orElseThrow();
      sameClusterCount += nearest % 6 == i % 6 ? 1 : 0;
    }
    assertThat(sameClusterCount).as("chance gives 50").isGreaterThan(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 7, 40, 300})
  void eachBlockLiesBelowTheOneBefore(int nodeCount) {
    Network network = Examples.clustered(nodeCount, 4, "v", 3);
    int[] parts = IntStream.range(0, nodeCount).map(node -> 3 * node / nodeCount).toArray();
    Layout layout =
        Layout.ofViews(
            List.of(
                new NetworkView(
                    "", network, new Grouping("block", List.of("a", "b", "c"), parts))));
    for (int node = 0; node < nodeCount; node++) {
      for (int other = 0; other < nodeCount; other++) {
        assertThat(parts[node] >= parts[other] || layout.y()[node] < layout.y()[other]).isTrue();
      }
    }
  }

  @Test
  void theSameNetworkGivesTheSameLayout() {
    Network network = Examples.clustered(60, 3, "v", 2);
    assertThat(Layout.of(network).x()).containsExactly(Layout.of(network).x());
  }

  @Test
  void aNetworkWithoutEdgesHasALayout() {
    Layout layout = Layout.of(new Network(Examples.HOSTILE, List.of()));
    assertThat(placeLabels(layout)).hasSize(6);
    assertThat(layout.x()).doesNotContain(Double.NaN).doesNotHaveDuplicates();
  }

  @Test
  void networksShareCoordinatesByNameAndOneScale() {
    Network first = new Network(List.of("a", "b"), List.of(Examples.edge("a", "b", false, 0.2)));
    Network second = new Network(List.of("c", "a"), List.of(Examples.edge("c", "a", true, -0.6)));
    Layout layout = Layout.of(List.of(first, second));
    assertThat(layout.findIndexes(second)).containsExactly(2, 0);
    assertThat(layout.scale().width(0.2)).isCloseTo(layout.scale().width(-0.6) / 3, within(1e-12));
  }

  private static List<Label> placeLabels(Layout layout) {
    return layout.placeLabels(NodeLabels.of(List.of()));
  }

  private static double computeDistance(Layout layout, int a, int b) {
    return Math.hypot(layout.x()[a] - layout.x()[b], layout.y()[a] - layout.y()[b]);
  }
}
