package org.bdmrf.mixedmarkov.field;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A field with the plan of its junction tree. The plan depends on no weight, so it serves any
 * tables on the same scopes.
 */
public record PlannedField(Field field, Encoding encoding, EliminationPlan plan) {
  /** In cell visits: about a fifth of a second. */
  private static final double MAX_SEARCH_WORK = 2e7;

  /** In the cheaper encoding. Empty if the tree would not fit the memory. */
  public static Optional<PlannedField> of(Posterior posterior, long maxBytes) {
    return of(posterior, Encoding.selectCheapest(posterior, maxBytes), maxBytes);
  }

  public static Optional<PlannedField> of(Posterior posterior, Encoding encoding, long maxBytes) {
    Field field = Field.of(posterior, encoding);
    int[][] scopes = field.scopes();
    double cells = (double) maxBytes / EliminationPlan.BYTES_PER_CELL - field.countCells();
    return cells < 0
        ? Optional.empty()
        : EliminationOrder.search(field.sizes(), scopes, new BitSet(), cells, MAX_SEARCH_WORK)
            .map(order -> EliminationPlan.ofExact(field.sizes(), scopes, order))
            .map(plan -> new PlannedField(field, encoding, plan));
  }

  /** Whether any configuration has a positive weight. */
  public boolean isPossible() {
    return BucketTree.computeLogPartition(plan, field.buildLogTables(), () -> false)
        > Double.NEGATIVE_INFINITY;
  }

  /** A source of independent draws of the model's variables. Some weight must be positive. */
  public Function<RandomGenerator, int[]> createSampler() {
    BucketTree tree = BucketTree.ofSumProduct(plan, field.buildLogTables());
    return random -> field.decode(tree.draw(random));
  }
}
