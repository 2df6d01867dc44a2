package org.bdmrf.io.mixed;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/** Reads the evidence and queries of the UAI inference competitions. Indexes count from 0. */
final class UaiEvidence {
  private UaiEvidence() {}

  /** Reads a count and as many variable-state pairs, after a 1 in the layout of 2010. */
  static Posterior read(Reader text, String source, MixedMarkovModel model) throws IOException {
    List<Integer> pairs = readPairs(new UaiTokens(text, source), source);
    int[] observed = new int[model.variables().size()];
    Arrays.fill(observed, Posterior.FREE);
    for (int i = 0; i < pairs.size(); i += 2) {
      int variable = pairs.get(i);
      int state = pairs.get(i + 1);
      if (variable >= observed.length || state >= model.size(variable)) {
        throw new InputException(
            "%s: the model has no variable %d with a state %d. Both count from 0.",
            source, variable, state);
      }
      if (observed[variable] != Posterior.FREE && observed[variable] != state) {
        throw new InputException("%s gives variable %d two states. Keep one.", source, variable);
      }
      observed[variable] = state;
    }
    return new Posterior(model, observed);
  }

  /** Reads the query of marginal MAP, a count and as many variables, and returns their names. */
  static List<String> readQuery(Reader text, String source, MixedMarkovModel model)
      throws IOException {
    UaiTokens tokens = new UaiTokens(text, source);
    int variableCount = model.variables().size();
    int count = tokens.readInteger("the number of query variables", 1, variableCount);
    List<String> names = new ArrayList<>();
    while (names.size() < count) {
      names.add(model.name(tokens.readInteger("a variable's index", 0, variableCount - 1)));
    }
    if (tokens.hasNext()) {
      throw tokens.createError("Text follows the last query variable. Check their number.");
    }
    return names;
  }

  /** The plain layout has an odd number of tokens and that of 2010 an even one. */
  private static List<Integer> readPairs(UaiTokens tokens, String source) throws IOException {
    int count =
        tokens.hasNext()
            ? tokens.readInteger("the number of observations", 0, UaiReader.MAX_STATES)
            : 0;
    List<Integer> indexes = new ArrayList<>();
    while (count > 0 && tokens.hasNext() && indexes.size() <= 2 * UaiReader.MAX_STATES + 1) {
      indexes.add(tokens.readInteger("an index", 0, UaiReader.MAX_STATES));
    }
    if (indexes.size() == 2 * count) {
      return indexes;
    }
    if (count == 1 && !indexes.isEmpty() && indexes.size() == 1 + 2 * indexes.getFirst()) {
      return indexes.subList(1, indexes.size());
    }
    throw new InputException(
        "%s starts with %d, so %d numbers should follow, but %d do. Give a count and that many"
            + " variable-state pairs, with one set of evidence to a file.",
        source, count, 2 * count, indexes.size());
  }
}
