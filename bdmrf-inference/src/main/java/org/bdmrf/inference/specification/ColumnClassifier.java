package org.bdmrf.inference.specification;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.rating.RatingColumns;
import org.bdmrf.inference.specification.ColumnPlan.Request;
import org.bdmrf.inference.specification.FamilyChoice.Choice;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;

/** Decides one column from the user's request and its cells. */
final class ColumnClassifier {
  /** A decision, with the family's values if the column is in the model. */
  record Classification(ColumnDecision decision, double[] values) {}

  static final Message ORDERED_BY_DATA = Message.of("labels ordered by their associations");

  private static final double[] NO_VALUES = {};

  private final Request request;
  private final Column column;
  private final FamilyChoice choice;
  private final ProfileWeights weights;
  private final boolean declared;
  private final RatingColumns ratings;

  ColumnClassifier(
      Request request, FamilyChoice choice, ProfileWeights weights, RatingColumns ratings) {
    this.weights = weights;
    this.request = request;
    boolean isModeled = request.role() == Role.VARIABLE || request.role() == Role.COVARIATE;
    this.column =
        isModeled
            ? weights.replaceUnusedCells(ratings.applyOrder(request.column()))
            : request.column();
    this.ratings = ratings;
    this.choice = choice;
    declared =
        choice instanceof FamilyChoice.Declared || choice instanceof FamilyChoice.Transformed;
  }

  /** Whether the user chose neither this column by its name nor its family. */
  boolean isOptional() {
    return !request.named() && !declared && request.entry().family().isEmpty();
  }

  Column column() {
    return column;
  }

  Classification exclude(String reason) {
    return classifyAsUnmodeled(Role.LEFT_OUT, Message.of("%s", reason));
  }

  Classification classify() {
    return catchProblem(() ->
        switch (request.role()) {
          case VARIABLE, COVARIATE, OFFSET -> {
            Optional<String> reason = findExclusionReason();
            yield reason.isPresent() ? exclude(reason.get()) : classifyAsVariable();
          }
          case WEIGHTS, FREQUENCIES -> {
            double effectiveSampleSize = NumberChecks.weights(column, request.role()).sampleSize();
            yield classifyAsUnmodeled(
                request.role(), Message.of("worth %d rows", Math.round(effectiveSampleSize)));
          }
          case SURVIVAL -> classifyAsUnmodeled(Role.SURVIVAL, Message.of("event"));
          case LEFT_OUT, PROBLEM ->
              exclude(
                  RowIds.isId(column) && !RowIds.isRepeatingId(column)
                      ? "row id"
                      : request.reason());
        });
  }

  Classification classifyOutcome(SurvivalOutcome outcome, Plugins plugins) {
    return catchProblem(
        () -> outcome.classify(request.entry(), plugins.family("survival"), weights));
  }

  /** Whether the user neither ignored this column nor gave it a special use. */
  boolean isAvailable() {
    return request.role() == Role.VARIABLE
        || request.role() == Role.COVARIATE
        || (request.isUnassigned() && !request.reason().equals(ColumnPlan.IGNORED));
  }

  /** The classification, or a problem if it makes a censored time a variable of no given family. */
  Classification rejectCensoredTime(Classification classification, List<Column> statuses) {
    return catchProblem(() -> {
      if (classification.decision().role() == Role.VARIABLE
          && !declared
          && request.entry().family().isEmpty()
          && column instanceof NumberColumn numbers) {
        UndeclaredSurvival.requireNone(numbers, statuses);
      }
      return classification;
    });
  }

  private Classification catchProblem(Supplier<Classification> classifier) {
    try {
      return classifier.get();
    } catch (InputException e) {
      boolean namesColumn = e.message().toString().contains("'" + column.name() + "'");
      return classifyAsUnmodeled(
          Role.PROBLEM,
          namesColumn ? e.message() : Message.of("Column '%s': %s", column.name(), e.message()));
    }
  }

  private Optional<String> findExclusionReason() {
    int distinct = countDistinctUpToTwo();
    if (distinct == 0) {
      return Optional.of("no values");
    }
    if (distinct == 1) {
      boolean isCheckbox = column instanceof LabelColumn && RowIds.observed(column) < column.size();
      String reason =
          isCheckbox ? "one label and empty cells; fill those if they mean no" : "constant";
      return declared ? Optional.empty() : Optional.of(reason);
    }
    if (request.familyNamed() || request.role() == Role.OFFSET) {
      return Optional.empty();
    }
    if (column instanceof LabelColumn labels) {
      return findExclusionReason(labels);
    }
    if (isOptional() && column instanceof NumberColumn numbers && SerialDates.holdsDates(numbers)) {
      return Optional.of("dates saved as numbers");
    }
    return !request.named() && RowIds.isId(column) ? Optional.of("row id") : Optional.empty();
  }

  private Optional<String> findExclusionReason(LabelColumn labels) {
    if (TextScreening.holdsDates(labels)) {
      if (request.named()) {
        throw new InputException(
            "Column '%s' holds dates or times, such as '%s'. Turn them into numbers, such as days"
                + " since the start, or declare a family with levels.",
            column.name(), labels.levels().getFirst());
      }
      return Optional.of("dates or times; turn them into numbers to use them");
    }
    boolean id = request.named() ? RowIds.isDistinctText(column) : RowIds.isId(column);
    // Measurements with one non-numeric cell are all distinct too, but they are no ids.
    if (id ? !RowIds.isNamedAsId(column) : !declared && !labels.ordered()) {
      TextScreening.requireNoMixedText(labels);
    }
    if (!id && isOptional() && TextScreening.isFreeText(labels)) {
      return Optional.of("free text");
    }
    return id ? Optional.of("row id") : Optional.empty();
  }

  private Classification classifyAsVariable() {
    try {
      if (column instanceof LabelColumn labels) {
        TextScreening.validateLevelCount(labels, declared);
        if (!declared) {
          MissingCodes.requireNone(labels);
          Optional<Message> ambiguousOrder = ratings.findAmbiguity(column.name());
          if (ambiguousOrder.isPresent()) {
            throw new InputException(ambiguousOrder.get());
          }
        }
      } else if (!declared
          && request.entry().family().isEmpty()
          && column instanceof NumberColumn numbers) {
        MissingCodes.requireNone(numbers);
        if (!request.named()) {
          SerialDates.requireNone(numbers);
        }
      }
      Choice chosen = choice.choose(column, weights);
      Variable variable = chosen.variable();
      if (variable.family().levels().size() > TableSpec.MAX_LEVELS) {
        throw TextScreening.createTooManyLevelsException(
            column.name(), variable.family().levels().size());
      }
      requireNoSavedIds(variable);
      boolean usesDataOrder =
          ratings.isOrderedByData(column.name())
              && variable.family().dimension() == 1
              && !(choice instanceof FamilyChoice.Declared given && given.options().has("levels"));
      return new Classification(
          createDecision(
              request.role(),
              Optional.of(variable),
              usesDataOrder ? ORDERED_BY_DATA : Message.of("%s", chosen.reason())),
          encode(variable));
    } catch (InputException e) {
      // A non-numeric cell is the likelier cause, and its message gives the row.
      if (column instanceof LabelColumn labels && !labels.ordered()) {
        TextScreening.requireNoMixedText(labels);
      }
      throw e;
    }
  }

  /** A model saves every level by name, and may save a number that several rows share. */
  private void requireNoSavedIds(Variable variable) {
    if (RowIds.identifiesIndividuals(column)
        && (!variable.family().levels().isEmpty() || RowIds.isRepeatingId(column))) {
      throw new InputException(
          "Column '%s' holds ids, which the model would save. To allow for repeated measures, name it"
              + " only in %s. To use it in the model, recode it to anonymous labels in a column"
              + " with another name, such as 'stratum'.",
          column.name(), Setting.PERSON);
    }
  }

  /** Here the family is still open, which it is not where a saved model meets a table. */
  private double[] encode(Variable variable) {
    try {
      return variable.encode(column);
    } catch (InputException e) {
      throw new InputException("%s Or choose another family.", e.message());
    }
  }

  private Classification classifyAsUnmodeled(Role role, Message reason) {
    return new Classification(createDecision(role, Optional.empty(), reason), NO_VALUES);
  }

  private ColumnDecision createDecision(Role role, Optional<Variable> variable, Message reason) {
    return new ColumnDecision(request.entry(), request.blockRank(), role, variable, reason);
  }

  private int countDistinctUpToTwo() {
    double first = Double.NaN;
    for (int row = 0; row < column.size(); row++) {
      if (!column.isMissing(row)) {
        double value =
            column instanceof NumberColumn numbers
                ? numbers.values()[row]
                : column.asLabels().codes()[row];
        if (!Double.isNaN(first) && value != first) {
          return 2;
        }
        first = value;
      }
    }
    return Double.isNaN(first) ? 0 : 1;
  }
}
