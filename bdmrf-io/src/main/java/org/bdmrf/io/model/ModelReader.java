package org.bdmrf.io.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Transform;
import org.bdmrf.family.TransformProvider;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.function.FunctionProvider;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;

/**
 * Reads a model file. Every error is an {@link org.bdmrf.data.InputException} with its location.
 */
public final class ModelReader {
  public static final String FORMAT = "bdmrf-model";
  static final int VERSION = 2;
  private static final int MAX_BLOCKS = 1000;

  private final Plugins plugins;
  private final Map<String, double[]> intercepts = new HashMap<>();

  private ModelReader(Plugins plugins) {
    this.plugins = plugins;
  }

  public static Model read(Path file, Plugins plugins) {
    return read(JsonReader.read(file), plugins);
  }

  public static Model read(JsonValue root, Plugins plugins) {
    root.requireFormat(FORMAT, VERSION);
    if (root.get("version").number() == 1) {
      root.allowKeys(List.of("format", "version", "provenance", "blocks", "terms"));
      return ModelMigration.migrateFromVersion1(new ModelReader(plugins).readModel(root));
    }
    root.allowKeys(
        List.of(
            "format",
            "version",
            "provenance",
            "steps",
            "blocks",
            "terms",
            "pointers",
            "posterior_edges"));
    return new ModelReader(plugins).readModel(root);
  }

  private Model readModel(JsonValue root) {
    BlockGraph graph = readGraph(root.get("blocks"));
    List<Term> terms = new ArrayList<>();
    for (JsonValue term : listItems(root, "terms")) {
      terms.add(
          term.build(() -> {
            Term parsed = readTerm(term, graph);
            parsed.validate(graph);
            return parsed;
          }));
    }
    Map<String, String> provenance = new LinkedHashMap<>();
    root.find("provenance")
        .ifPresent(json -> json.members().forEach((key, text) -> provenance.put(key, text.text())));
    List<double[]> ordered = graph.variables().stream().map(v -> intercepts.get(v.name())).toList();
    List<JsonValue> steps = listItems(root, "steps");
    return new Model(
        graph,
        ordered,
        terms,
        listItems(root, "pointers").stream()
            .map(json -> json.build(() -> readPointer(json, graph, terms)))
            .toList(),
        provenance,
        steps.stream().map(StepFormat::read).toList(),
        root.find("posterior_edges")
            .map(list -> list.items().stream().map(edge -> readPosteriorEdge(edge, graph)).toList())
            .orElse(null));
  }

  private static List<JsonValue> listItems(JsonValue owner, String key) {
    return owner.find(key).map(JsonValue::items).orElse(List.of());
  }

  private Pointer readPointer(JsonValue json, BlockGraph graph, List<Term> modelTerms) {
    json.allowKeys(List.of("variable", "neighbor_input", "targets"));
    Variable child = graph.variable(graph.indexOf(json.get("variable").text()));
    List<Pointer.Target> targets = new ArrayList<>();
    for (JsonValue target : json.get("targets").items()) {
      target.allowKeys(List.of("name", "log_weight", "context", "intercept", "terms"));
      targets.add(
          new Pointer.Target(
              readName(target),
              target.find("log_weight").map(JsonValue::number).orElse(0.0),
              readTerms(target, "context", graph),
              readComponents(target, "intercept", child),
              readTerms(target, "terms", graph)));
    }
    Pointer pointer =
        new Pointer(child.name(), targets, readComponents(json, "neighbor_input", child));
    pointer.validate(graph, modelTerms);
    return pointer;
  }

  private List<Term> readTerms(JsonValue owner, String key, BlockGraph graph) {
    return listItems(owner, key).stream()
        .map(json -> json.build(() -> readTerm(json, graph)))
        .toList();
  }

  private static PosteriorEdge readPosteriorEdge(JsonValue json, BlockGraph graph) {
    json.allowKeys(List.of("from", "to", "strength"));
    PosteriorEdge edge =
        new PosteriorEdge(
            json.get("from").text(), json.get("to").text(), json.get("strength").number());
    return json.build(() -> {
      edge.validate(graph);
      return edge;
    });
  }

  private BlockGraph readGraph(JsonValue json) {
    if (json.items().isEmpty() || json.items().size() > MAX_BLOCKS) {
      throw json.createError("A model needs from 1 to %d blocks.", MAX_BLOCKS);
    }
    List<Block> blocks = new ArrayList<>();
    for (JsonValue block : json.items()) {
      block.allowKeys(List.of("name", "parents", "covariates", "variables"));
      List<String> parents =
          block
              .find("parents")
              .map(JsonValue::texts)
              .orElseGet(() -> blocks.stream().map(Block::name).toList());
      List<Variable> variables = new ArrayList<>();
      for (JsonValue variable : block.get("variables").items()) {
        variables.add(readVariable(variable));
      }
      if (variables.isEmpty()) {
        throw block.createError("This block has no variables; add one, or remove the block.");
      }
      boolean covariates = block.find("covariates").map(JsonValue::flag).orElse(false);
      blocks.add(new Block(readName(block), parents, variables, covariates));
    }
    return json.build(() -> new BlockGraph(blocks));
  }

  private Variable readVariable(JsonValue json) {
    json.allowKeys(List.of("name", "family", "options", "transform", "intercept"));
    String name = readName(json);
    JsonValue familyName = json.get("family");
    FamilyProvider provider = familyName.build(() -> plugins.family(familyName.text()));
    Family family = json.build(() -> provider.create(readOptions(json, provider.optionNames())));
    Transform transform = json.find("transform").map(this::readTransform).orElse(Transform.NONE);
    if (!family.levels().isEmpty() && !(transform instanceof Transform.Identity)) {
      throw json.createError("'%s' has levels, so it cannot have a transform; remove it.", name);
    }
    Variable variable = new Variable(name, family, transform);
    double[] intercept = readComponents(json, "intercept", variable);
    if (intercepts.put(name, intercept) != null) {
      throw json.createError(
          "The variable '%s' is listed twice; keep it once, in one block.", name);
    }
    return variable;
  }

  /** A name, or an object that holds the name and the options. */
  private Transform readTransform(JsonValue json) {
    JsonValue name = json.isObject() ? json.get("name") : json;
    TransformProvider provider =
        name.build(() -> plugins.get(TransformProvider.class, name.text()));
    Map<String, Object> options = new HashMap<>();
    if (json.isObject()) {
      json.allowKeys(
          Stream.concat(Stream.of("name"), provider.optionNames().stream().sorted()).toList());
      json.members().forEach((key, value) -> options.put(key, readOptionValue(value)));
      options.remove("name");
    }
    return json.build(() -> provider.create(new FamilyOptions(options)));
  }

  /** A number for each component of a variable, which is zero if the key is absent. */
  private static double[] readComponents(JsonValue owner, String key, Variable variable) {
    return owner
        .find(key)
        .map(given -> readIntercept(given, variable))
        .orElseGet(() -> new double[variable.family().dimension()]);
  }

  private static double[] readIntercept(JsonValue json, Variable variable) {
    double[] intercept = new double[variable.family().dimension()];
    if (json.isObject()) {
      json.members()
          .forEach((level, value) ->
              intercept[value.build(() -> Member.level(variable, level)).component()] =
                  value.number());
      return intercept;
    }
    double[] given = json.isList() ? json.numbers() : new double[] {json.number()};
    if (given.length == intercept.length) {
      return given;
    }
    if (json.isNumber() && json.number() == 0) {
      return intercept;
    }
    throw json.createError(
        "The intercept of '%s' needs %s.",
        variable.name(),
        intercept.length == 1 ? "one number" : "a list of " + intercept.length + " numbers");
  }

  private Term readTerm(JsonValue json, BlockGraph graph) {
    json.allowKeys(List.of("variables", "weight"));
    List<Member> members = new ArrayList<>();
    for (JsonValue member : json.get("variables").items()) {
      members.add(member.build(() -> readMember(member, graph)));
    }
    return new Term(members, json.get("weight").number());
  }

  private Member readMember(JsonValue json, BlockGraph graph) {
    if (!json.isObject()) {
      Variable variable = graph.variable(graph.indexOf(json.text()));
      return new Member(variable.name(), requireSingleComponent(json, variable));
    }
    json.allowKeys(List.of("variable", "level", "component", "function", "options"));
    Variable variable = graph.variable(graph.indexOf(json.get("variable").text()));
    int component = readComponent(json, variable);
    if (json.find("function").isEmpty()) {
      if (json.find("options").isPresent()) {
        throw json.createError("These \"options\" need a \"function\"; add one, or remove them.");
      }
      return new Member(variable.name(), component);
    }
    FunctionProvider provider = plugins.get(FunctionProvider.class, json.get("function").text());
    CovariateFunction function = provider.create(readOptions(json, provider.optionNames()));
    return new Member(variable.name(), component, function);
  }

  private static int readComponent(JsonValue json, Variable variable) {
    JsonValue level = json.members().get("level");
    JsonValue index = json.members().get("component");
    if (level != null && index != null) {
      throw json.createError("Give a \"level\" or a \"component\", not both.");
    }
    if (level != null) {
      String label = level.isNumber() ? NumberColumn.format(level.number()) : level.text();
      return Member.level(variable, label).component();
    }
    if (index != null && index.number() != (int) index.number()) {
      throw index.createError("A component is a whole number, counted from 0.");
    }
    return index == null ? requireSingleComponent(json, variable) : (int) index.number();
  }

  private static int requireSingleComponent(JsonValue json, Variable variable) {
    Family family = variable.family();
    if (family.dimension() > 1) {
      throw json.createError(
          "'%s' has several statistics. Name one, as in {\"variable\": \"%1$s\", %s}.",
          variable.name(),
          family.levels().size() == family.dimension()
              ? "\"level\": \"" + family.levels().getFirst() + "\""
              : "\"component\": 0");
    }
    return 0;
  }

  private static FamilyOptions readOptions(JsonValue owner, Set<String> known) {
    JsonValue json = owner.members().get("options");
    if (json == null) {
      return FamilyOptions.NONE;
    }
    json.allowKeys(known.stream().sorted().toList());
    Map<String, Object> values = new HashMap<>();
    json.members().forEach((key, value) -> values.put(key, readOptionValue(value)));
    return new FamilyOptions(values);
  }

  private static Object readOptionValue(JsonValue json) {
    if (json.isList()) {
      return json.items().stream().map(ModelReader::readOptionValue).toList();
    }
    if (json.isFlag()) {
      return json.flag();
    }
    if (json.isText()) {
      return json.text();
    }
    return json.number();
  }

  private static String readName(JsonValue owner) {
    JsonValue name = owner.get("name");
    if (name.text().isBlank()) {
      throw name.createError("A name cannot be empty.");
    }
    return name.text();
  }
}
