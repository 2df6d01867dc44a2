package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The reasons against a model, as they are found. */
final class Violations {
  private final List<String> certain = new ArrayList<>();
  private final List<String> possible = new ArrayList<>();

  @SuppressWarnings("AnnotateFormatMethod")
  void add(boolean isCertain, String format, Object... arguments) {
    (isCertain ? certain : possible).add(String.format(Locale.ROOT, format, arguments));
  }

  Verdict toVerdict() {
    if (certain.isEmpty()) {
      return new Verdict(
          possible.isEmpty() ? Verdict.Answer.YES : Verdict.Answer.UNDECIDED, possible);
    }
    List<String> reasons = new ArrayList<>(certain);
    reasons.addAll(possible);
    return new Verdict(Verdict.Answer.NO, reasons);
  }
}
