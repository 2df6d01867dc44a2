package org.bdmrf.io.graph;

import java.util.List;
import org.bdmrf.inference.result.Edge;

/** Colours that stay apart under the common kinds of colour blindness. */
public final class Palette {
  /** Okabe and Ito's blue. */
  public static final String POSITIVE = "#0072B2";

  /** Okabe and Ito's vermilion. */
  public static final String NEGATIVE = "#D55E00";

  public static final String UNSIGNED = "#707070";

  /** From Paul Tol's light and muted schemes, the most distinct first. They repeat if need be. */
  public static final List<String> GROUPS =
      List.of(
          "#EEDD88", "#44BB99", "#FFAABB", "#99DDFF", "#AA4499", "#AAAA00", "#EE8866", "#332288",
          "#DDDDDD", "#117733");

  /** From Okabe and Ito. */
  private static final List<String> SERIES =
      List.of(POSITIVE, "#E69F00", "#009E73", "#CC79A7", "#000000", "#56B4E9");

  private Palette() {}

  public static String ofGroup(int group) {
    return GROUPS.get(group % GROUPS.size());
  }

  /** The color of a line or a series in a chart. */
  public static String ofSeries(int index) {
    return SERIES.get(index % SERIES.size());
  }

  public static String ofEdge(Edge edge) {
    return ofSign(edge.signed(), edge.strength());
  }

  public static String ofSign(boolean signed, double value) {
    if (!signed) {
      return UNSIGNED;
    }
    return value < 0 ? NEGATIVE : POSITIVE;
  }
}
