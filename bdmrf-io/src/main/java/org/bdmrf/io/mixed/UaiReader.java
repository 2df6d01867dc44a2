package org.bdmrf.io.mixed;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.RegularVariable;

/**
 * Reads the models of the UAI inference competitions. Variables and states are named by their
 * indexes from 0. Memory grows with a file's content, never with its declared sizes.
 */
final class UaiReader {
  static final int MAX_SCOPE = 64;

  private static final int MAX_STATES_PER_VARIABLE = 65_536;
  static final int MAX_STATES = 4_000_000;
  private static final int MAX_FACTORS = 5_000_000;

  private UaiReader() {}

  /** Reads a MARKOV or BAYES model, whose tables are used as written. */
  static MixedMarkovModel readModel(Reader text, String source, Consumer<Diagnostic> notes)
      throws IOException {
    UaiTokens tokens = new UaiTokens(text, source);
    String kind = tokens.readToken("MARKOV or BAYES");
    if (!kind.equalsIgnoreCase("MARKOV") && !kind.equalsIgnoreCase("BAYES")) {
      throw tokens.createUnexpectedTokenError("MARKOV or BAYES");
    }
    List<RegularVariable> variables = readVariables(tokens);
    List<List<RegularVariable>> scopes = readScopes(tokens, variables);
    MixedMarkovModelBuilder model = MixedMarkovModel.builder();
    variables.forEach(model::variable);
    int remainingCapacity = InteractionTable.MAX_WEIGHTS;
    for (int factor = 0; factor < scopes.size(); factor++) {
      List<String> names = new ArrayList<>();
      double expectedLength = 1;
      for (RegularVariable variable : scopes.get(factor)) {
        names.add(variable.name());
        expectedLength *= variable.states().size();
      }
      double[] table = readTable(tokens, factor, expectedLength, remainingCapacity);
      remainingCapacity -= table.length;
      model.clique(names).weights(table);
    }
    if (tokens.hasNext()) {
      throw tokens.createError(
          "Text follows the last table. Check the number of factors, or remove the text.");
    }
    MixedMarkovModel result = model.build();
    if (kind.equalsIgnoreCase("BAYES")) {
      ConditionalTableCheck.check(result, source).ifPresent(notes);
    }
    return result;
  }

  private static List<RegularVariable> readVariables(UaiTokens tokens) throws IOException {
    List<RegularVariable> variables = new ArrayList<>();
    Map<Integer, List<String>> statesBySize = new HashMap<>();
    int count = tokens.readInteger("the number of variables", 0, MAX_STATES);
    for (int total = 0; variables.size() < count; ) {
      int size = tokens.readInteger("a variable's number of states", 1, MAX_STATES_PER_VARIABLE);
      total += size;
      if (total > MAX_STATES) {
        throw tokens.createError(
            "The variables exceed the limit of " + MAX_STATES + " states in all.");
      }
      List<String> states = statesBySize.computeIfAbsent(size, UaiReader::createNumerals);
      variables.add(new RegularVariable(Integer.toString(variables.size()), states));
    }
    return variables;
  }

  private static List<String> createNumerals(int count) {
    String[] numerals = new String[count];
    Arrays.setAll(numerals, Integer::toString);
    return List.of(numerals);
  }

  private static List<List<RegularVariable>> readScopes(
      UaiTokens tokens, List<RegularVariable> variables) throws IOException {
    List<List<RegularVariable>> scopes = new ArrayList<>();
    for (int remaining = tokens.readInteger("the number of factors", 0, MAX_FACTORS);
        remaining > 0;
        remaining--) {
      int length = tokens.readInteger("the length of a scope", 0, MAX_SCOPE);
      List<RegularVariable> scope = new ArrayList<>(length);
      while (scope.size() < length) {
        scope.add(variables.get(tokens.readInteger("a variable's index", 0, variables.size() - 1)));
      }
      scopes.add(scope);
    }
    return scopes;
  }

  private static double[] readTable(
      UaiTokens tokens, int factor, double expectedLength, int remainingCapacity)
      throws IOException {
    if (expectedLength > remainingCapacity) {
      throw tokens.createError(
          "The tables exceed the limit of " + InteractionTable.MAX_WEIGHTS + " weights.");
    }
    int count = (int) expectedLength;
    if (tokens.readWeight("the length of a table") != count) {
      throw tokens.createUnexpectedTokenError(
          "the length " + count + " that the scope of factor " + factor + " needs");
    }
    double[] table = new double[Math.min(count, 1024)];
    for (int i = 0; i < count; i++) {
      if (i == table.length) {
        table = Arrays.copyOf(table, Math.min(count, 2 * i));
      }
      table[i] = tokens.readWeight("a weight");
    }
    return table;
  }
}
