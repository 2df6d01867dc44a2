package org.bdmrf.io.model;

import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Transform;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.model.Block;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/** Writes a model file, with a line for each variable and each term. */
public final class ModelWriter {
  private final Model model;
  private final JsonWriter json;

  private ModelWriter(Model model, Writer out) {
    this.model = model;
    json = new JsonWriter(out);
  }

  /**
   * Writes the model, and leaves the writer open.
   *
   * @throws InputException before anything is written, if a covariate function has no name
   */
  public static void write(Model model, Writer out) throws IOException {
    List<Term> terms = new ArrayList<>(model.terms());
    for (Pointer pointer : model.pointers()) {
      pointer.targets().forEach(target -> terms.addAll(target.context()));
      pointer.targets().forEach(target -> terms.addAll(target.terms()));
    }
    for (Term term : terms) {
      for (Member member : term.members()) {
        CovariateFunction function = member.function();
        if (function != null && function.name().isEmpty()) {
          throw new InputException(
              "The function of '%s' has no name, so it cannot be saved. Give it a FunctionProvider.",
              member.variable());
        }
      }
    }
    new ModelWriter(model, out).writeDocument();
  }

  private void writeDocument() throws IOException {
    json.object(LINES).key("format").text(ModelReader.FORMAT);
    json.key("version").number(ModelReader.VERSION);
    json.key("provenance").texts(model.provenance());
    if (!model.steps().isEmpty()) {
      json.key("steps").list(LINES);
      for (DataStep step : model.steps()) {
        StepFormat.write(step, json);
      }
      json.end();
    }
    json.key("blocks").list(LINES);
    for (Block block : model.graph().blocks()) {
      writeBlock(block);
    }
    json.end().key("terms").list(LINES);
    writeTerms(model.terms());
    if (!model.pointers().isEmpty()) {
      json.key("pointers").list(LINES);
      for (Pointer pointer : model.pointers()) {
        writePointer(pointer);
      }
      json.end();
    }
    List<PosteriorEdge> posteriorEdges = model.posteriorEdges();
    if (posteriorEdges != null) {
      json.key("posterior_edges").list(LINES);
      for (PosteriorEdge edge : posteriorEdges) {
        json.object(INLINE).key("from").text(edge.from()).key("to").text(edge.to());
        json.key("strength").number(edge.strength()).end();
      }
      json.end();
    }
    json.end();
  }

  /** Fills the open list, and ends it. */
  private void writeTerms(List<Term> terms) throws IOException {
    for (Term term : terms) {
      json.object(INLINE).key("variables").list(INLINE);
      for (Member member : term.members()) {
        writeMember(member);
      }
      json.end().key("weight").number(term.weight()).end();
    }
    json.end();
  }

  private void writePointer(Pointer pointer) throws IOException {
    json.object(LINES).key("variable").text(pointer.child());
    writeComponents("neighbor_input", pointer.neighborInput());
    json.key("targets").list(LINES);
    for (Pointer.Target target : pointer.targets()) {
      json.object(INLINE).key("name").text(target.name());
      json.key("log_weight").number(target.logWeight()).key("context").list(INLINE);
      writeTerms(target.context());
      writeComponents("intercept", target.intercept());
      json.key("terms").list(INLINE);
      writeTerms(target.terms());
      json.end();
    }
    json.end().end();
  }

  private void writeComponents(String key, double[] components) throws IOException {
    if (components.length == 1) {
      json.key(key).number(components[0]);
    } else {
      json.key(key).numbers(components);
    }
  }

  private void writeBlock(Block block) throws IOException {
    json.object(LINES).key("name").text(block.name()).key("parents").texts(block.parents());
    if (block.covariates()) {
      json.key("covariates").flag(true);
    }
    json.key("variables").list(LINES);
    for (Variable variable : block.variables()) {
      writeVariable(variable);
    }
    json.end().end();
  }

  private void writeVariable(Variable variable) throws IOException {
    json.object(INLINE).key("name").text(variable.name());
    json.key("family").text(variable.family().name());
    writeOptions(variable.family().options());
    writeComponents("intercept", model.intercepts().get(model.graph().indexOf(variable.name())));
    if (!(variable.transform() instanceof Transform.Identity)) {
      writeTransform(variable.transform());
    }
    json.end();
  }

  private void writeTransform(Transform transform) throws IOException {
    json.key("transform");
    FamilyOptions options = transform.options();
    if (options.values().isEmpty()) {
      json.text(transform.name());
    } else {
      json.object(INLINE).key("name").text(transform.name());
      writeOptionEntries(options);
      json.end();
    }
  }

  private void writeMember(Member member) throws IOException {
    Family family = model.graph().variable(model.graph().indexOf(member.variable())).family();
    CovariateFunction function = member.function();
    if (family.dimension() == 1 && function == null) {
      json.text(member.variable());
      return;
    }
    json.object(INLINE).key("variable").text(member.variable());
    if (family.levels().size() == family.dimension()) {
      json.key("level").text(family.levels().get(member.component()));
    } else if (family.dimension() > 1) {
      json.key("component").number(member.component());
    }
    if (function != null) {
      json.key("function").text(function.name());
      writeOptions(function.options());
    }
    json.end();
  }

  private void writeOptions(FamilyOptions options) throws IOException {
    if (!options.values().isEmpty()) {
      json.key("options").object(INLINE);
      writeOptionEntries(options);
      json.end();
    }
  }

  private void writeOptionEntries(FamilyOptions options) throws IOException {
    for (Map.Entry<String, Object> option : options.values().entrySet()) {
      json.key(option.getKey());
      writeOptionValue(option.getValue());
    }
  }

  private void writeOptionValue(Object value) throws IOException {
    switch (value) {
      case List<?> items -> {
        json.list(INLINE);
        for (Object item : items) {
          writeOptionValue(item);
        }
        json.end();
      }
      case Boolean flag -> json.flag(flag);
      case Number number -> json.number(number.doubleValue());
      default -> json.text(value.toString());
    }
  }
}
