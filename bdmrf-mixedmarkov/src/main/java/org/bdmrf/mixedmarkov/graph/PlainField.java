package org.bdmrf.mixedmarkov.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.elimination.StateIterator;
import org.bdmrf.mixedmarkov.field.Encoding;
import org.bdmrf.mixedmarkov.field.Field;
import org.bdmrf.mixedmarkov.field.FieldFactor;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.RegularVariable;

/** The Markov field without pointers that is equivalent to a mixed model. */
public final class PlainField {
  private PlainField() {}

  /**
   * A model of regular variables and tables, with the same partition function. Its first variables
   * are the given model's, with the same joint distribution. One more follows for each pulled-back
   * value, in the order of first use.
   */
  public static MixedMarkovModel of(MixedMarkovModel model) {
    Field field = Field.of(model.prior(), Encoding.FLAT);
    int[] sizes = field.sizes();
    int originalCount = model.variables().size();
    List<FieldFactor> factors = field.factors().subList(0, field.factors().size() - originalCount);
    double cells =
        factors.stream()
            .mapToDouble(factor -> StateIterator.countCells(factor.scope(), sizes))
            .sum();
    if (cells > InteractionTable.MAX_WEIGHTS) {
      throw new InputException(
          "The plain field would hold %.3g weights, and the limit is %,d. Condition on a pointer"
              + " first, or give it fewer targets.",
          cells, InteractionTable.MAX_WEIGHTS);
    }
    MixedMarkovModelBuilder plain = MixedMarkovModel.builder();
    List<String> names = new ArrayList<>();
    for (int variable = 0; variable < sizes.length; variable++) {
      RegularVariable regular =
          variable < originalCount
              ? new RegularVariable(model.name(variable), model.variables().get(variable).states())
              : createValueVariable(model, variable - originalCount + 1, sizes[variable]);
      plain.variable(regular);
      names.add(regular.name());
    }
    for (FieldFactor factor : factors) {
      List<String> scope = Arrays.stream(factor.scope()).mapToObj(names::get).toList();
      plain.clique(scope).weights(factor.buildTable(sizes));
    }
    return plain.build();
  }

  private static RegularVariable createValueVariable(MixedMarkovModel model, int number, int size) {
    String name = "value" + number;
    while (model.has(name)) {
      name += "'";
    }
    return new RegularVariable(name, IntStream.range(0, size).mapToObj(Integer::toString).toList());
  }
}
