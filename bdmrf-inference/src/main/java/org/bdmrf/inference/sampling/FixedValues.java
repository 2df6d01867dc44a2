package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.model.Variable;

/**
 * The variables that are observed or imposed, and a state that holds their values.
 *
 * @param numbers by variable, the numbers as the user gave them
 */
public record FixedValues(
    ModelState state,
    BitSet observed,
    BitSet intervened,
    Map<Integer, Double> numbers,
    List<Diagnostic> diagnostics)
    implements Serializable {
  /** Observes a row of the families' values, in which NaN is missing. */
  public static FixedValues of(Factorization model, double[] row) {
    ModelState state = new ModelState(model);
    BitSet observed = new BitSet();
    for (int variable = 0; variable < row.length; variable++) {
      if (!Double.isNaN(row[variable])) {
        state.set(variable, row[variable]);
        observed.set(variable);
      }
    }
    return new FixedValues(state, observed, new BitSet(), Map.of(), List.of());
  }

  /** Parses the conditions and the interventions. */
  public static FixedValues of(Factorization model, SimulationSettings settings) {
    FixedValues fixed =
        new FixedValues(
            new ModelState(model), new BitSet(), new BitSet(), new HashMap<>(), new ArrayList<>());
    mergeEventColumns(model, settings.conditions())
        .forEach((name, text) -> fixed.observed.set(fixed.add(model, name, text)));
    mergeEventColumns(model, settings.interventions())
        .forEach((name, text) -> fixed.intervened.set(fixed.add(model, name, text)));
    return fixed;
  }

  /** The free variables of the components that have observed descendants. */
  public BitSet findConditionedAncestors(Factorization model) {
    BitSet ancestors = new BitSet();
    for (List<SamplingComponent> group :
        SamplingComponent.findConditionedGroups(findComponents(model))) {
      for (SamplingComponent component : group) {
        BitSet free = component.findFreeVariables();
        if (group.stream().anyMatch(child -> child.inputs().intersects(free))) {
          ancestors.or(free);
        }
      }
    }
    return ancestors;
  }

  List<SamplingComponent> findComponents(Factorization model) {
    return SamplingComponent.findComponents(model, observed, intervened);
  }

  /** Replaces a time and its event column's label by the signed time. */
  private static Map<String, String> mergeEventColumns(
      Factorization model, Map<String, String> values) {
    Map<String, String> merged = new TreeMap<>(values);
    for (Variable variable : model.graph().variables()) {
      if (variable.family() instanceof CensoredFamily family) {
        String label = merged.remove(family.coding().column());
        if (label == null) {
          continue;
        }
        String time = values.get(variable.name());
        if (time == null) {
          throw new InputException(
              "'%s' is the status at the time '%s', so give a value for both.",
              family.coding().column(), variable.name());
        }
        boolean isEvent = family.coding().isEventLabel(label.strip());
        double number = CensoredFamily.getTime(variable.parseValue(time.strip()));
        merged.put(variable.name(), Double.toString(CensoredFamily.toValue(number, isEvent)));
      }
    }
    return merged;
  }

  private int add(Factorization model, String name, String value) {
    int index = model.graph().indexOf(name);
    Variable variable = model.graph().variable(index);
    String text = value.strip();
    state.set(index, variable.parseValue(text));
    if (variable.family().levels().isEmpty() && !(variable.family() instanceof CensoredFamily)) {
      numbers.put(index, Double.parseDouble(text));
      checkRange(variable, text, diagnostics::add);
    }
    return index;
  }

  private static void checkRange(Variable variable, String text, Consumer<Diagnostic> diagnostics) {
    double number = Double.parseDouble(text);
    double[] knownValues =
        variable.transform() instanceof Transform.NormalScores knots
            ? knots.values()
            : SupportValues.enumerate(variable.family());
    double bound =
        knownValues.length == 0
            ? number
            : Math.clamp(number, knownValues[0], knownValues[knownValues.length - 1]);
    if (bound != number) {
      diagnostics.accept(
          Diagnostic.of(
                  Diagnostic.Kind.SAMPLING_LIMITATION,
                  "'%s' = %s acts as %s, the nearest value in the model's range.",
                  variable.name(),
                  text,
                  NumberColumn.format(bound))
              .withVariables(List.of(variable.name())));
    }
  }
}
