package org.bdmrf.io.result;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.bdmrf.inference.order.BlockDirection;
import org.bdmrf.inference.order.OrderRanking;
import org.bdmrf.inference.order.RankedOrder;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Topic;

/** What a learned order of blocks adds to the files of its fit. */
public final class OrderFiles {
  public static final String ORDERS_NAME = "orders.csv";
  public static final String DIRECTIONS_NAME = "directions.csv";

  private static final String METHOD =
      "The order of the blocks was learned, by ranking the orders on the extended BIC.";
  private static final String EXPLANATION =
      "Two blocks are directed if every alternative is clearly worse, undecided if they are linked but the data do not determine the direction, and unlinked if no edge joins them.";

  private OrderFiles() {}

  public static FitFiles add(FitFiles files, OrderRanking ranking) {
    TableBuilder<RankedOrder> orders =
        new TableBuilder<>(ranking.orders())
            .number("rank", order -> ranking.orders().indexOf(order) + 1)
            .text("order", RankedOrder::formatBlocks)
            .flag("directed", RankedOrder::directed)
            .number("edges", RankedOrder::edgeCount)
            .number("score_difference", RankedOrder::scoreDifference);
    TableBuilder<BlockDirection> directions =
        new TableBuilder<>(ranking.directions())
            .text("from", BlockDirection::from)
            .text("to", BlockDirection::to)
            .text("verdict", direction -> direction.verdict().name().toLowerCase(Locale.ROOT))
            .number("edges", BlockDirection::edgeCount)
            .number("score_difference", BlockDirection::scoreDifference)
            .number("p_value", BlockDirection::pValue)
            .flag("assumed", BlockDirection::assumed);
    Section section =
        new Section(
            "Order of blocks",
            new SectionContent.Paragraph(METHOD + " " + EXPLANATION),
            directions.toSectionContent(),
            orders.toSectionContent());
    return files
        .withFile(ORDERS_NAME, orders.toCsv())
        .withFile(DIRECTIONS_NAME, directions.toCsv())
        .withSection(section, METHOD)
        .withFinding(Topic.ORDER, describe(ranking));
  }

  private static String describe(OrderRanking ranking) {
    List<String> directed =
        listPairs(
            ranking,
            BlockDirection.Conclusion.DIRECTED,
            pair -> pair.from() + " before " + pair.to() + (pair.assumed() ? " (assumed)" : ""));
    List<String> undecided =
        listPairs(
            ranking,
            BlockDirection.Conclusion.UNDECIDED,
            pair -> pair.from() + " and " + pair.to());
    return (ranking.best().directed()
            ? "The best order is "
                + String.join(" → ", ranking.best().blocks())
                + ", and the network below has it; only arrows between clearly ordered blocks show a direction."
            : "No order describes the data better than one undirected block.")
        + (directed.isEmpty() ? "" : " Clear: " + String.join("; ", directed) + ".")
        + (undecided.isEmpty()
            ? ""
            : " The data do not determine the direction between: "
                + String.join("; ", undecided)
                + ".");
  }

  private static List<String> listPairs(
      OrderRanking ranking,
      BlockDirection.Conclusion verdict,
      Function<BlockDirection, String> format) {
    return ranking.directions().stream()
        .filter(pair -> pair.verdict() == verdict)
        .map(format)
        .toList();
  }
}
