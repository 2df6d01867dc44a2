package org.bdmrf.io.mixed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.io.json.JsonWriter.Layout;
import org.bdmrf.io.output.Content;
import org.bdmrf.mixedmarkov.model.AddressVariable;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.RegularVariable;

/** The JSON format of mixed Markov models. */
public final class MixedModelJson {
  public static final String FORMAT = "mixed-markov-model";

  private static final int VERSION = 1;

  /** Tables that a file leaves out take memory that its size does not bound. */
  private static final int MAX_UNLISTED_WEIGHTS = 5_000_000;

  private MixedModelJson() {}

  public static MixedMarkovModel read(JsonValue root) {
    return read(root, false);
  }

  /** Reads a model to be learned, in which a factor without a table has equal weights. */
  public static MixedMarkovModel readStructure(JsonValue root) {
    MixedMarkovModel structure = read(root, true);
    double unlisted =
        structure.factors().stream()
            .filter(factor -> !(factor.interaction() instanceof InteractionTable))
            .mapToDouble(Factor::countCombinations)
            .sum();
    if (unlisted > MAX_UNLISTED_WEIGHTS) {
      throw root.createError(
          "The tables to learn would hold %.3g weights, and the limit is %,d. Use smaller scopes.",
          unlisted, MAX_UNLISTED_WEIGHTS);
    }
    return structure.withFactors(
        structure.factors().stream()
            .map(factor -> new Factor(factor.scope(), factor.tabulate()))
            .toList());
  }

  /** The model's file, with its functions as tables. An empty provenance is left out. */
  public static Content write(MixedMarkovModel model, Map<String, String> provenance) {
    return out -> {
      JsonWriter json = new JsonWriter(out).object(Layout.LINES);
      json.key("format").text(FORMAT).key("version").number(VERSION);
      json.key("variables").list(Layout.LINES);
      for (Node node : model.variables()) {
        write(node, json);
      }
      json.end().key("factors").list(Layout.LINES);
      for (Factor factor : model.factors()) {
        json.object(Layout.INLINE).key("scope").texts(factor.labels());
        json.key("table").numbers(factor.tabulate().weights()).end();
      }
      json.end();
      if (!provenance.isEmpty()) {
        json.key("provenance").texts(provenance);
      }
      json.end();
    };
  }

  private static void write(Node node, JsonWriter json) throws IOException {
    json.object(Layout.INLINE).key("name").text(node.name());
    if (node instanceof AddressVariable pointer) {
      json.key("targets").texts(pointer.targets()).key("nil").flag(pointer.nil());
    } else {
      json.key("states").texts(node.states());
    }
    json.end();
  }

  private static MixedMarkovModel read(JsonValue root, boolean tablesOptional) {
    root.requireFormat(FORMAT, VERSION);
    root.allowKeys(
        List.of("format", "version", "variables", "factors", "description", "provenance"));
    MixedMarkovModelBuilder builder = MixedMarkovModel.builder();
    root.get("variables").items().forEach(variable -> builder.variable(readNode(variable)));
    MixedMarkovModel model = root.get("variables").build(builder::build);
    List<Factor> factors = new ArrayList<>();
    for (JsonValue factor : root.get("factors").items()) {
      factors.add(factor.build(() -> readFactor(factor, model, tablesOptional)));
    }
    return model.withFactors(factors);
  }

  private static Factor readFactor(
      JsonValue factor, MixedMarkovModel model, boolean tableOptional) {
    factor.allowKeys(List.of("scope", "table"));
    List<String> labels = readNames(factor.get("scope"));
    if (labels.size() > UaiReader.MAX_SCOPE) {
      throw factor.createError(
          "A scope may have %d slots, not %,d. Split the factor.",
          UaiReader.MAX_SCOPE, labels.size());
    }
    return tableOptional && factor.find("table").isEmpty()
        ? new Factor(model.resolveSlots(labels), _ -> 1)
        : Factor.ofTable(model.resolveSlots(labels), factor.get("table").numbers());
  }

  private static Node readNode(JsonValue variable) {
    String name = readName(variable.get("name"));
    if (variable.find("targets").isPresent()) {
      variable.allowKeys(List.of("name", "targets", "nil"));
      boolean nil = variable.find("nil").map(JsonValue::flag).orElse(false);
      return new AddressVariable(name, readNames(variable.get("targets")), nil);
    }
    if (variable.find("states").isEmpty()) {
      throw variable.createError(
          "'%s' needs \"states\" or, if it is a pointer, \"targets\".", name);
    }
    variable.allowKeys(List.of("name", "states"));
    return new RegularVariable(name, readNames(variable.get("states")));
  }

  private static List<String> readNames(JsonValue list) {
    return list.items().stream().map(MixedModelJson::readName).toList();
  }

  /** Users write the states 0 and 1, or false and true, without quotes. */
  private static String readName(JsonValue value) {
    if (value.isFlag()) {
      return Boolean.toString(value.flag());
    }
    return value.isNumber() ? NumberColumn.format(value.number()) : value.text();
  }
}
