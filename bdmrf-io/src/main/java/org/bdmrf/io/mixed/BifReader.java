package org.bdmrf.io.mixed;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.RegularVariable;

/**
 * Reads a Bayesian network in the Bayesian Interchange Format 0.15, as bnlearn, pgmpy and JavaBayes
 * write it. Each factor's scope is the parents and then the child. Properties are ignored.
 */
final class BifReader {
  private static final int MAX_BYTES = 256 << 20;

  /** A comment, quoted text, a delimiter or a word. Commas are optional, so they match nothing. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(//[^\\n]*|/\\*.*?(?:\\*/|\\z))|\"[^\"\\n]*\"|[{}()\\[\\];|]|[^\\s\uFEFF,{}()\\[\\];|\"]+",
          Pattern.DOTALL);

  private final String text;
  private final String source;
  private final Matcher matcher;
  private final Map<String, RegularVariable> variables = new LinkedHashMap<>();
  private final Set<String> children = new HashSet<>();
  private final MixedMarkovModelBuilder model = MixedMarkovModel.builder();
  private double weightCount;

  /** The next token, and its offset; empty at the end of the text. */
  private String token = "";

  private int offset;

  private BifReader(String text, String source) {
    this.text = text;
    this.source = source;
    matcher = TOKEN.matcher(text);
    advance();
  }

  static MixedMarkovModel readModel(InputStream bytes, String source) throws IOException {
    byte[] content = bytes.readNBytes(MAX_BYTES + 1);
    if (content.length > MAX_BYTES) {
      throw new InputException("%s is past the limit of %d MB for BIF.", source, MAX_BYTES >> 20);
    }
    return new BifReader(new String(content, StandardCharsets.UTF_8), source).readBlocks();
  }

  private MixedMarkovModel readBlocks() {
    while (!token.isEmpty() || variables.isEmpty()) {
      if (accept("network")) {
        skipPast("}");
      } else if (accept("variable")) {
        readVariable();
      } else if (accept("probability")) {
        readProbability();
      } else {
        throw createUnexpectedTokenError("network, variable or probability");
      }
    }
    for (String name : variables.keySet()) {
      if (!children.contains(name)) {
        throw createError(
            "The variable '%s' has no probability block. Is the file truncated?", name);
      }
    }
    return model.build();
  }

  private void readVariable() {
    String name = readName();
    require("{");
    skipProperties();
    require("type");
    require("discrete");
    require("[");
    double count = readNumber();
    require("]");
    require("{");
    RegularVariable variable = new RegularVariable(name, readNamesUntil("}"));
    if (variable.states().size() != count || variables.put(name, variable) != null) {
      throw createError("Declare '%s' once, with as many states as its brackets say.", name);
    }
    model.variable(variable);
    accept(";");
    skipProperties();
    require("}");
  }

  private void readProbability() {
    require("(");
    RegularVariable child = findVariable(readName());
    accept("|");
    List<RegularVariable> parents = readNamesUntil(")").stream().map(this::findVariable).toList();
    if (!children.add(child.name())) {
      throw createError("The variable '%s' has two probability blocks. Keep one.", child.name());
    }
    double rowCount =
        parents.stream().mapToDouble(p -> p.states().size()).reduce(1, (a, b) -> a * b);
    weightCount += rowCount * child.states().size();
    if (weightCount > InteractionTable.MAX_WEIGHTS) {
      throw createError(
          "The tables exceed the limit of %,d weights.", InteractionTable.MAX_WEIGHTS);
    }
    List<String> scope = Stream.concat(parents.stream(), Stream.of(child)).map(Node::name).toList();
    model.clique(scope).weights(readTable(child, parents, (int) rowCount));
  }

  /** Returns the probabilities with the child changing fastest. */
  private double[] readTable(RegularVariable child, List<RegularVariable> parents, int rowCount) {
    int size = child.states().size();
    double[] table = new double[rowCount * size];
    Arrays.fill(table, Double.NaN);
    double[] defaults = {};
    require("{");
    for (skipProperties(); !accept("}"); skipProperties()) {
      if (accept("table")) {
        double[] childSlowest = readNumbers(table.length);
        Arrays.setAll(table, cell -> childSlowest[cell % size * rowCount + cell / size]);
      } else if (accept("default")) {
        defaults = readNumbers(size);
      } else {
        int row = readRowIndex(parents);
        if (!Double.isNaN(table[row * size])) {
          throw createError("This row of '%s' is given twice. Keep one.", child.name());
        }
        System.arraycopy(readNumbers(size), 0, table, row * size, size);
      }
    }
    for (int cell = 0; cell < table.length; cell++) {
      if (Double.isNaN(table[cell]) && defaults.length == 0) {
        throw createError(
            "The table of '%s' lacks a row for some states of its parents.", child.name());
      }
      table[cell] = Double.isNaN(table[cell]) ? defaults[cell % size] : table[cell];
    }
    return table;
  }

  private int readRowIndex(List<RegularVariable> parents) {
    require("(");
    int row = 0;
    for (RegularVariable parent : parents) {
      int state = parent.states().indexOf(unquote(token));
      if (state < 0) {
        throw createUnexpectedTokenError("a state of '" + parent.name() + "'");
      }
      row = row * parent.states().size() + state;
      advance();
    }
    require(")");
    return row;
  }

  private RegularVariable findVariable(String name) {
    RegularVariable variable = variables.get(name);
    if (variable == null) {
      throw createError("The variable '%s' is not declared above.", name);
    }
    return variable;
  }

  private double[] readNumbers(int count) {
    double[] numbers = new double[count];
    Arrays.setAll(numbers, _ -> readNumber());
    require(";");
    return numbers;
  }

  private double readNumber() {
    double number = UaiTokens.parseWeight(token);
    if (Double.isNaN(number)) {
      throw createUnexpectedTokenError("a finite number of at least 0");
    }
    advance();
    return number;
  }

  private List<String> readNamesUntil(String delimiter) {
    List<String> names = new ArrayList<>();
    while (!accept(delimiter)) {
      names.add(readName());
    }
    return names;
  }

  private String readName() {
    if ("{}()[];|".contains(token)) {
      throw createUnexpectedTokenError("a name");
    }
    String name = unquote(token);
    advance();
    return name;
  }

  private static String unquote(String token) {
    return token.startsWith("\"") ? token.substring(1, token.length() - 1) : token;
  }

  private void skipProperties() {
    while (accept("property")) {
      skipPast(";");
    }
  }

  private void skipPast(String delimiter) {
    while (!token.isEmpty() && !token.equals(delimiter)) {
      advance();
    }
    require(delimiter);
  }

  private void require(String expected) {
    if (!accept(expected)) {
      throw createUnexpectedTokenError("'" + expected + "'");
    }
  }

  private boolean accept(String expected) {
    boolean matches = token.equals(expected);
    if (matches) {
      advance();
    }
    return matches;
  }

  private void advance() {
    token = "";
    while (token.isEmpty() && matcher.find()) {
      token = matcher.start(1) < 0 ? matcher.group() : "";
      offset = matcher.start();
    }
  }

  private InputException createUnexpectedTokenError(String expected) {
    return token.isEmpty()
        ? createError("The file ends where %s should be. Is it truncated?", expected)
        : createError("Expected %s, but found '%s'.", expected, UaiTokens.createExcerpt(token));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private InputException createError(String format, Object... arguments) {
    long line = 1 + text.chars().limit(offset).filter(character -> character == '\n').count();
    return new InputException("%s, line %d: %s", source, line, Message.of(format, arguments));
  }
}
