package org.bdmrf.io.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.junit.jupiter.api.Test;

class NodeLabelsTest {
  private static final String STEM =
      "How often during the last two weeks have you been bothered by ";
  private static final String TAIL = " while you were at home or at your place of work?";

  @Test
  void aLongNameKeepsWhatTellsItFromTheOthers() {
    List<String> items = List.of("feeling nervous", "not sleeping", "poor appetite");
    NodeLabels labels = createLabels(items.stream().map(item -> STEM + item + TAIL).toList());
    assertThat(items)
        .allSatisfy(item ->
            assertThat(labels.formatShort(STEM + item + TAIL)).contains(item).hasSizeLessThan(48));
  }

  @Test
  void differentNamesStayDifferent() {
    List<String> names =
        List.of(
            "a" + STEM + "x",
            "a" + STEM + "y",
            "b" + STEM + "x",
            "b" + STEM + "y",
            "z".repeat(90),
            "z".repeat(91));
    assertThat(names.stream().map(createLabels(names)::formatShort)).doesNotHaveDuplicates();
  }

  @Test
  void aLabelSaysWhatItsSignRefersTo() {
    Network network = new Network(List.of("smoker", "mutation", "months"), List.of());
    NetworkView view =
        new NetworkView("", network, Grouping.communities(network))
            .withNodeColumn(LabelColumn.of(NetworkView.CODED_ONE, List.of("current", "1", "")))
            .withNodeColumn(LabelColumn.of(NetworkView.CENSORED, List.of("", "", "yes")));
    assertThat(network.names().stream().map(NodeLabels.of(List.of(view))::format))
        .containsExactly("smoker = current", "mutation", "hazard of months");
  }

  private static NodeLabels createLabels(List<String> names) {
    Network network = new Network(names, List.of());
    return NodeLabels.of(List.of(new NetworkView("", network, Grouping.communities(network))));
  }
}
