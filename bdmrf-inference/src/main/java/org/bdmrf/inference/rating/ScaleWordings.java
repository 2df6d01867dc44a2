package org.bdmrf.inference.rating;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The wordings of common rating scales. */
final class ScaleWordings {
  /**
   * A paragraph for each scale, from low to high, in normalized spelling. Each lists the wordings
   * of many questionnaires, of which a column uses a few.
   */
  private static final String SCALE_TEXT =
      """
      never, not at all, almost never, hardly ever, very rarely, rarely, very seldom, seldom,
      not often, once in a while, occasionally, sometimes, some of the time, about half the time,
      regularly, fairly often, quite often, often, frequently, very often, very frequently, usually,
      most of the time, nearly always, almost always, always, all of the time, all the time, constantly

      not at all, several days, more than half the days, over half the days, nearly every day

      at no time, none of the time, rarely or none of the time, rarely, a little of the time,
      some or a little of the time, some of the time, occasionally or a moderate amount of time,
      occasionally or a moderate amount of the time, less than half of the time,
      more than half of the time, a good bit of the time, good part of the time, most of the time,
      most or all of the time, all of the time

      never, not during the past month, less than once a year, once a year, yearly, a few times a year,
      several times a year, less than monthly, less than once a month, monthly or less, once a month,
      monthly, 2 4 times a month, a few times a month, several times a month, less than once a week,
      once a week, weekly, once or twice a week, 2 3 times a week, a few times a week,
      several times a week, three or more times a week, 4 or more times a week, almost daily,
      daily or almost daily, daily, every day, once a day, several times a day

      did not apply to me at all, applied to me to some degree or some of the time,
      applied to me to a considerable degree or a good part of time,
      applied to me very much or most of the time

      none, none at all, not at all, very little, a little, some, a moderate amount, a fair amount,
      quite a bit, much, a lot, very much, a great deal

      none, absent, normal, minimal, very mild, slight, mild, moderate, moderately severe, marked, severe,
      very severe, extremely severe, extreme

      terrible, very poor, very bad, poor, bad, fairly bad, below average, fair, average,
      neither poor nor good, neither good nor bad, neutral, above average, fairly good, good, very good,
      excellent

      none, very low, low, below average, mid, middle, medium, intermediate, average, moderate, normal,
      above average, high, very high

      very small, extra small, small, medium, large, very large, extra large

      definitely not, definitely no, probably not, probably no, might or might not, possibly, probably,
      probably yes, very probably, definitely, definitely yes

      deep deletion, shallow deletion, loss, diploid, neutral, gain, amplification

      nie, niemals, fast nie, sehr selten, selten, gelegentlich, manchmal, oft, haufig, sehr oft,
      sehr haufig, meistens, fast immer, immer

      uberhaupt nicht, gar nicht, kaum, wenig, ein wenig, etwas, mittelmaßig, ziemlich, stark, sehr,
      sehr stark, außerst

      stimme uberhaupt nicht zu, stimme gar nicht zu, stimme nicht zu, stimme eher nicht zu,
      teils teils, weder noch, neutral, stimme eher zu, stimme zu, stimme voll zu, stimme vollig zu,
      stimme voll und ganz zu

      trifft uberhaupt nicht zu, trifft gar nicht zu, trifft nicht zu, trifft eher nicht zu, teils teils,
      weder noch, trifft eher zu, trifft zu, trifft voll zu, trifft vollig zu, trifft voll und ganz zu

      nooit, bijna nooit, zelden, soms, regelmatig, vaak, heel vaak, meestal, bijna altijd, altijd

      helemaal oneens, helemaal mee oneens, oneens, mee oneens, neutraal, eens, mee eens, helemaal eens,
      helemaal mee eens

      jamais, presque jamais, rarement, parfois, quelquefois, souvent, tres souvent, presque toujours,
      toujours

      pas du tout d'accord, pas d'accord, plutot pas d'accord, ni d'accord ni pas d'accord, neutre,
      plutot d'accord, d'accord, tout a fait d'accord

      nunca, casi nunca, quase nunca, rara vez, raramente, a veces, as vezes, a menudo, frecuentemente,
      frequentemente, casi siempre, quase sempre, siempre, sempre

      totalmente en desacuerdo, muy en desacuerdo, en desacuerdo, ni de acuerdo ni en desacuerdo, neutral,
      de acuerdo, muy de acuerdo, totalmente de acuerdo
      """;

  private static final List<List<String>> SCALES =
      Arrays.stream(SCALE_TEXT.split("\n\n")).map(ScaleWordings::splitList).toList();

  /** Weakest first. The empty one stands for the bare word, as in "important". */
  private static final List<String> DEGREES =
      splitList(
          """
          not at all, very slightly or not at all, not, not very, not so, not too, hardly, barely,
          very slightly, slightly, a little, a little bit, a bit, mildly, somewhat, partly, tend to,
          moderately, fairly, rather, quite, quite a bit, mostly, , much, a lot, very, very much, highly,
          strongly, very strongly, extremely, certainly, definitely, exactly, absolutely, completely, totally
          """);

  /** Those of the degrees that negate, and so start a unipolar scale. */
  private static final int NEGATING_DEGREE_COUNT = DEGREES.indexOf("hardly");

  /** Opposites that no prefix forms: the low one, and then the high one. */
  private static final List<String> ANTONYMS =
      splitList(
          """
          bad/good, poor/good, worse/better, false/true, low/high, lower/higher, less/more, sad/happy,
          difficult/easy, negative/positive, oppose/support, oppose/favor, unlike me/like me
          """);

  /** The low ends of bipolar scales, even where no answer reaches the high end. */
  private static final List<String> LOW_POLES =
      splitList("disagree, dissatisfied, unlikely, unimportant, inaccurate");

  /** Wordings of scales that unordered sets have too, as in "None", "Surgery", "Radiation". */
  private static final List<String> AMBIGUOUS_WORDINGS =
      splitList("none, absent, normal, neutral, mid, middle, loss, gain, amplification");

  private static final List<String> ROMAN_NUMERALS = splitList("0, i, ii, iii, iv, v");

  /** Such as "stage iib". "Type II" and "Site II" are names. */
  private static final Pattern STAGE = Pattern.compile("(?:stage|grade) (0|i{1,3}|iv|v)([abc]?)");

  /** The intensity of a stain or a test strip. */
  private static final List<String> PLUS_SIGNS = splitList("-, +, ++, +++, ++++");

  private static final Pattern MIDPOINT =
      Pattern.compile("neither.*|neutral|undecided|(about )?the same|no change");

  private static final Pattern ACCENT_OR_REMARK = Pattern.compile("\\p{M}|(?<=.)\\(.*\\)$");
  private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}\\p{Pd}_,./]+");

  /** A label such as "very likely" or "agree a little": an index into the degrees, and the rest. */
  private record Phrase(int degree, String stem) {}

  private ScaleWordings() {}

  /** Each label's rank, if they all belong to one scale. */
  static Optional<double[]> rank(List<String> labels) {
    if (PLUS_SIGNS.containsAll(labels)) {
      return Optional.of(labels.stream().mapToDouble(PLUS_SIGNS::indexOf).toArray());
    }
    List<String> wordings = labels.stream().map(ScaleWordings::normalize).toList();
    for (List<String> scale : SCALES) {
      if (scale.containsAll(wordings)) {
        return Optional.of(wordings.stream().mapToDouble(scale::indexOf).toArray());
      }
    }
    return rankByStage(wordings).or(() -> rankByDegree(wordings));
  }

  /** Whether a label belongs to a known scale, or has a degree other than a plain "not". */
  static boolean isScaleWording(String label) {
    String wording = normalize(label);
    String degree = DEGREES.get(parsePhrase(wording).degree());
    return !AMBIGUOUS_WORDINGS.contains(wording)
        && (SCALES.stream().anyMatch(scale -> scale.contains(wording))
            || LOW_POLES.contains(wording)
            || !(degree.isEmpty() || degree.equals("not")));
  }

  /** Ranks by the Roman numeral, and then by the letter of a substage. */
  private static Optional<double[]> rankByStage(List<String> wordings) {
    double[] ranks = new double[wordings.size()];
    for (int index = 0; index < ranks.length; index++) {
      Matcher parts = STAGE.matcher(wordings.get(index));
      if (!parts.matches()) {
        return Optional.empty();
      }
      List<String> substages = List.of("", "a", "b", "c");
      ranks[index] =
          ROMAN_NUMERALS.indexOf(parts.group(1)) * substages.size()
              + substages.indexOf(parts.group(2));
    }
    return Optional.of(ranks);
  }

  /** Lower case, without accents, punctuation or a remark in parentheses. */
  static String normalize(String label) {
    String text =
        Normalizer.normalize(label.toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
            .replace('’', '\'');
    return SEPARATORS
        .matcher(ACCENT_OR_REMARK.matcher(text).replaceAll(""))
        .replaceAll(" ")
        .strip();
  }

  /** Ranks degrees of one stem, or of two opposite stems about a midpoint. */
  private static Optional<double[]> rankByDegree(List<String> wordings) {
    List<Phrase> phrases =
        wordings.stream()
            .filter(MIDPOINT.asMatchPredicate().negate())
            .map(ScaleWordings::parsePhrase)
            .toList();
    List<String> stems =
        phrases.stream().map(Phrase::stem).filter(stem -> !stem.isEmpty()).distinct().toList();
    boolean hasNegation =
        phrases.stream().anyMatch(phrase -> phrase.degree() < NEGATING_DEGREE_COUNT);
    boolean hasMidpoint = phrases.size() < wordings.size();
    Optional<String> lowStem =
        stems.stream()
            .filter(stem ->
                stems.size() == 1
                    ? LOW_POLES.contains(stem)
                    : stems.stream().anyMatch(other -> isOpposite(stem, other)))
            .filter(_ -> !hasNegation)
            .findFirst();
    // Beside "not at all likely", a midpoint has no defined rank.
    if (stems.size() > (lowStem.isPresent() ? 2 : 1)
        || (hasNegation && hasMidpoint)
        || (hasMidpoint
            && lowStem.isEmpty()
            && !stems.stream().allMatch(ScaleWordings::isHighPole))) {
      return Optional.empty();
    }
    double[] ranks = new double[wordings.size()];
    for (int index = 0; index < ranks.length; index++) {
      if (!MIDPOINT.matcher(wordings.get(index)).matches()) {
        Phrase phrase = parsePhrase(wordings.get(index));
        ranks[index] =
            (lowStem.equals(Optional.of(phrase.stem())) ? -1 : 1) * (phrase.degree() + 1);
      }
    }
    return Optional.of(ranks);
  }

  private static boolean isHighPole(String stem) {
    return LOW_POLES.stream().anyMatch(low -> isOpposite(low, stem));
  }

  private static boolean isOpposite(String low, String high) {
    return ANTONYMS.contains(low + "/" + high)
        || Stream.of("dis", "un", "in", "im", "ir").anyMatch(prefix -> low.equals(prefix + high));
  }

  /** Takes the longest degree that starts or ends the wording. */
  private static Phrase parsePhrase(String wording) {
    String text =
        " "
            + wording.replaceFirst("^not (.+) at all$", "not at all $1").replaceFirst(" so$", "")
            + " ";
    Phrase best = new Phrase(DEGREES.indexOf(""), text.strip());
    for (int index = 0; index < DEGREES.size(); index++) {
      String degree = " " + DEGREES.get(index) + " ";
      if (text.startsWith(degree) || text.endsWith(degree)) {
        String stem =
            (text.startsWith(degree)
                    ? text.substring(degree.length())
                    : text.substring(0, text.length() - degree.length()))
                .strip();
        best = stem.length() < best.stem().length() ? new Phrase(index, stem) : best;
      }
    }
    return best;
  }

  private static List<String> splitList(String list) {
    return Arrays.stream(list.split(",")).map(String::strip).toList();
  }
}
