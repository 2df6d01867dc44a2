package org.bdmrf.inference.order;

import java.util.List;

/**
 * What the data say about the order of some blocks.
 *
 * @param orders the best ones, best first
 * @param directions one for each pair of blocks
 */
public record OrderRanking(List<RankedOrder> orders, List<BlockDirection> directions) {
  public OrderRanking {
    orders = List.copyOf(orders);
    directions = List.copyOf(directions);
  }

  public RankedOrder best() {
    return orders.getFirst();
  }
}
