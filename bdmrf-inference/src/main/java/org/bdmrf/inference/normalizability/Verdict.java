package org.bdmrf.inference.normalizability;

import java.util.List;
import org.bdmrf.data.InputException;

/**
 * Whether a model normalizes.
 *
 * @param reasons sentences in the user's variable names, the certain ones first; none for a yes
 */
public record Verdict(Answer answer, List<String> reasons) {
  private static final int MAX_LISTED_REASONS = 10;

  /** Undecided means that a test failed which is sufficient, but not necessary. */
  public enum Answer {
    YES,
    NO,
    UNDECIDED
  }

  public Verdict {
    reasons = List.copyOf(reasons);
  }

  /** The answer, with a line for each of the first few reasons. */
  public String explain() {
    StringBuilder text =
        new StringBuilder(
            switch (answer) {
              case YES -> "Yes, the model normalizes.";
              case NO -> "No, the model does not normalize, because:";
              case UNDECIDED -> "It is undecided whether the model normalizes, because:";
            });
    for (String reason : reasons.subList(0, Math.min(MAX_LISTED_REASONS, reasons.size()))) {
      text.append("\n- ").append(reason);
    }
    if (reasons.size() > MAX_LISTED_REASONS) {
      text.append("\n- and ").append(reasons.size() - MAX_LISTED_REASONS).append(" more.");
    }
    return text.toString();
  }

  /** Throws an {@link InputException} with the explanation, unless the answer is yes. */
  public void requireNormalizable() {
    if (answer != Answer.YES) {
      throw new InputException("%s", explain());
    }
  }
}
