package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.Column;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.EventCoding;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.inference.specification.ColumnClassifier.Classification;
import org.bdmrf.model.Variable;

/**
 * Two columns that the user declared as one censored time.
 *
 * @param eventLabels the labels that mark an event; empty to infer them
 */
record SurvivalOutcome(Column time, Column event, List<String> eventLabels) {
  /** The time's column holds the variable. */
  Classification classify(ColumnEntry entry, FamilyProvider provider, ProfileWeights weights) {
    EventCoding coding = EventLabels.createCoding(time.name(), event, eventLabels);
    if (time instanceof NumberColumn numbers) {
      MissingCodes.requireNone(numbers);
    }
    double[] values = coding.encode(time, event);
    Family family =
        provider.estimate(
            weights.createProfile(
                new NumberColumn(time.name(), values), ColumnProfile.Kind.UNKNOWN),
            coding.toOptions());
    long missingCount =
        Arrays.stream(values).filter(value -> value == CensoredFamily.UNOBSERVED).count();
    Message reason =
        Message.of(
            "an event in %d rows, where '%s' is %s%s",
            Arrays.stream(values).filter(CensoredFamily::isEvent).count(),
            event.name(),
            Spelling.formatNames(coding.eventLabels()),
            missingCount == 0 ? "" : "; no time or status in " + missingCount);
    return new Classification(
        new ColumnDecision(
            entry, -1, Role.SURVIVAL, Optional.of(new Variable(time.name(), family)), reason),
        values);
  }
}
