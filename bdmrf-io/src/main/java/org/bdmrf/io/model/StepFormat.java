package org.bdmrf.io.model;

import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.IOException;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.factors.Closure;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.preparation.RecipeStep;
import org.bdmrf.inference.time.Baselines;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.PersonMeans;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.model.DataStep;

/** A step in a model file: an object with its "type". Each type has one case in each method. */
final class StepFormat {
  private StepFormat() {}

  static DataStep read(JsonValue json) {
    JsonValue type = json.get("type");
    return switch (type.text()) {
      case "recipe" -> readRecipe(json);
      case "lags" -> readLags(json);
      case "baselines" -> {
        json.allowKeys(List.of("type", "time", "day", "person"));
        yield new Baselines(readTimeline(json));
      }
      case "factors" -> readFactors(json);
      case "closure" -> {
        json.allowKeys(List.of("type", "parts", "total", "whole"));
        yield json.build(() ->
            new Closure(
                json.get("parts").texts(), json.get("total").number(), json.get("whole").flag()));
      }
      case "person-means" -> {
        json.allowKeys(List.of("type", "person"));
        yield new PersonMeans(json.get("person").text());
      }
      default ->
          throw type.createError(
              "There is no step type '%s'. Choose recipe, lags, baselines, factors, closure or person-means.",
              type.text());
    };
  }

  static void write(DataStep step, JsonWriter json) throws IOException {
    switch (step) {
      case RecipeStep recipe -> writeRecipe(recipe, json.object(LINES).key("type").text("recipe"));
      case Lags lags -> writeLags(lags, json.object(INLINE).key("type").text("lags"));
      case Baselines baselines ->
          writeTimeline(baselines.timeline(), json.object(INLINE).key("type").text("baselines"));
      case FactorScores factors ->
          writeFactors(factors, json.object(LINES).key("type").text("factors"));
      case Closure closure -> {
        json.object(LINES).key("type").text("closure").key("parts").texts(closure.parts());
        json.key("total").number(closure.total()).key("whole").flag(closure.whole());
      }
      case PersonMeans means ->
          json.object(INLINE).key("type").text("person-means").key("person").text(means.person());
      default ->
          throw new InputException(
              "The step %s has no file format, so the model cannot be saved.",
              step.getClass().getName());
    }
    json.end();
  }

  private static RecipeStep readRecipe(JsonValue json) {
    if (json.find("fingerprint").isPresent()) {
      json.allowKeys(List.of("type", "fingerprint"));
      return RecipeStep.ofFingerprint(json.get("fingerprint").text());
    }
    json.allowKeys(List.of("type", "max_value", "counts"));
    return RecipeStep.of(
        RecipeFile.readScales(json),
        json.find("max_value").map(JsonValue::number).orElse(Double.POSITIVE_INFINITY));
  }

  private static void writeRecipe(RecipeStep recipe, JsonWriter json) throws IOException {
    if (recipe.scales().isEmpty()) {
      json.key("fingerprint").text(recipe.fingerprint());
      return;
    }
    if (Double.isFinite(recipe.maxValue())) {
      json.key("max_value").number(recipe.maxValue());
    }
    RecipeFile.writeScales(recipe.scales(), json);
  }

  private static FactorScores readFactors(JsonValue json) {
    json.allowKeys(
        List.of(
            "type",
            "factors",
            "indicators",
            "means",
            "scales",
            "loadings",
            "unique_variances",
            "combinations"));
    return json.build(() ->
        new FactorScores(
            json.get("factors").texts(),
            json.get("indicators").texts(),
            json.get("means").numbers(),
            json.get("scales").numbers(),
            readMatrix(json.get("loadings")),
            json.get("unique_variances").numbers(),
            readMatrix(json.get("combinations"))));
  }

  private static void writeFactors(FactorScores step, JsonWriter json) throws IOException {
    json.key("factors").texts(step.factors()).key("indicators").texts(step.indicators());
    json.key("means").numbers(step.means()).key("scales").numbers(step.scales());
    writeMatrix(step.loadings(), json.key("loadings"));
    json.key("unique_variances").numbers(step.uniqueVariances());
    writeMatrix(step.combinations(), json.key("combinations"));
  }

  private static double[][] readMatrix(JsonValue json) {
    return json.items().stream().map(JsonValue::numbers).toArray(double[][]::new);
  }

  private static void writeMatrix(double[][] rows, JsonWriter json) throws IOException {
    json.list(LINES);
    for (double[] row : rows) {
      json.numbers(row);
    }
    json.end();
  }

  private static Lags readLags(JsonValue json) {
    json.allowKeys(List.of("type", "order", "time", "day", "person"));
    JsonValue order = json.get("order");
    if (!Lags.isValidOrder(order.number())) {
      throw order.createError("The \"order\" must be an integer from 1 to %d.", Lags.MAX_ORDER);
    }
    return new Lags((int) order.number(), readTimeline(json));
  }

  private static void writeLags(Lags lags, JsonWriter json) throws IOException {
    json.key("order").number(lags.order());
    writeTimeline(lags.timeline(), json);
  }

  private static Timeline readTimeline(JsonValue json) {
    return new Timeline(
        readColumn(json, "time"), readColumn(json, "day"), readColumn(json, "person"));
  }

  private static void writeTimeline(Timeline timeline, JsonWriter json) throws IOException {
    writeColumn("time", timeline.time(), json);
    writeColumn("day", timeline.day(), json);
    writeColumn("person", timeline.person(), json);
  }

  private static String readColumn(JsonValue json, String key) {
    return json.find(key).map(JsonValue::text).orElse("");
  }

  private static void writeColumn(String key, String column, JsonWriter json) throws IOException {
    if (!column.isEmpty()) {
      json.key(key).text(column);
    }
  }
}
