package org.bdmrf.inference.normalizability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;
import static org.bdmrf.inference.normalizability.Verdict.Answer.NO;
import static org.bdmrf.inference.normalizability.Verdict.Answer.UNDECIDED;
import static org.bdmrf.inference.normalizability.Verdict.Answer.YES;

import java.util.List;
import org.bdmrf.family.Family;
import org.bdmrf.function.Curve;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalizabilityTest {
  /** The signs of a weight that normalize: in one block, first to second, and second to first. */
  @ParameterizedTest
  @CsvSource({
    "gaussian, ising, -+, -+, -+",
    "gaussian, poisson, '', -+, -+",
    "poisson, ising, -+, -+, -+",
    "poisson, poisson, -, -+, -+",
    "gaussian, truncated-poisson, -+, -+, -+",
    "exponential, ising, -+, -+, -+",
    "exponential, bernoulli, -+, -+, -+",
    "exponential, gaussian, '', -+, ''",
    "exponential, poisson, -, -+, -",
    "exponential, exponential, -, -, -"
  })
  void pairings(String first, String second, String mixed, String forward, String backward) {
    for (String sign : List.of("-", "+")) {
      double weight = sign.equals("-") ? -0.3 : 0.3;
      assertThat(pair(first, second, false, weight)).isEqualTo(mixed.contains(sign) ? YES : NO);
      assertThat(pair(first, second, true, weight)).isEqualTo(forward.contains(sign) ? YES : NO);
      assertThat(pair(second, first, true, weight)).isEqualTo(backward.contains(sign) ? YES : NO);
    }
  }

  @Test
  void theCodingOfASpinMattersAtALinearTail() {
    assertThat(pair("bernoulli", "exponential", true, -1.5)).isEqualTo(YES);
    assertThat(pair("ising", "exponential", true, -1.5)).isEqualTo(NO);
  }

  /** The larger lattice is beyond factoring. */
  @ParameterizedTest
  @CsvSource({"6", "130"})
  void latticesNormalizeUpToTheirKnownLimit(int side) {
    double limit = 1 / (4 * Math.cos(Math.PI / (side + 1)));
    assertThat(Normalizability.of(lattice(side, 0.9998 * limit)).answer()).isEqualTo(YES);
    assertThat(Normalizability.of(lattice(side, 1.002 * limit)).answer()).isEqualTo(NO);
  }

  @Test
  void anUnboundedModeratorNeedsABoundedFunction() {
    Member bounded = new Member("m", Curve.TANH.function());
    assertThat(moderated(new Member("m"), 0.1).explain())
        .contains("No,", "'g', 'h'", "'m'", "tanh");
    assertThat(moderated(bounded, 0.45).answer()).isEqualTo(YES);
    assertThat(moderated(bounded, 0.55).answer()).isEqualTo(NO);
    assertThat(moderated(new Member("m", x -> Math.cos(x)), 0.1).answer()).isEqualTo(UNDECIDED);
  }

  @Test
  void levelsAreMutuallyExclusive() {
    ModelBuilder builder =
        Model.builder().block("all").variable("c", named("categorical")).variable("g", gaussian(1));
    builder.term(0.4, new Member("c", 0), new Member("g"), new Member("g"));
    builder.term(0.4, new Member("c", 1), new Member("g"), new Member("g"));
    assertThat(Normalizability.of(builder.build()).answer()).isEqualTo(YES);
    assertThat(Normalizability.of(builder.term(0.1, "g", "g").build()).answer()).isEqualTo(NO);
  }

  @ParameterizedTest
  @CsvSource({"poisson, -0.1, YES", "poisson, 0.1, NO", "gaussian, -0.1, NO"})
  void productsOfThree(String family, double weight, Verdict.Answer answer) {
    ModelBuilder builder = Model.builder().block("all");
    List.of("a", "b", "c").forEach(name -> builder.variable(name, named(family)));
    assertThat(Normalizability.of(builder.term(weight, "a", "b", "c").build()).answer())
        .isEqualTo(answer);
  }

  private static Verdict.Answer pair(String first, String second, boolean directed, double weight) {
    ModelBuilder builder = Model.builder().block("one").variable("s", named(first), -1);
    if (directed) {
      builder.block("two", "one");
    }
    return Normalizability.of(
            builder.variable("t", named(second), -1).term(weight, "s", "t").build())
        .answer();
  }

  private static Verdict moderated(Member moderator, double weight) {
    return Normalizability.of(
        Model.builder()
            .block("one")
            .variable("m", gaussian(1))
            .block("two", "one")
            .variable("g", gaussian(1))
            .variable("h", gaussian(1))
            .term(0.5, "g", "h")
            .term(weight, moderator, new Member("g"), new Member("h"))
            .build());
  }

  /**
   * A hub with 20 spokes, whose weights each follow a spin: too many corners to visit. At any of
   * them the matrix is definite while 20 × partial² stays below 1, in whatever units.
   */
  @ParameterizedTest
  @CsvSource({"0.22, 1, YES", "0.22, 1e6, YES", "0.23, 1, UNDECIDED"})
  void manyModeratorsAreBoundedTightly(double partial, double unit, Verdict.Answer expected) {
    ModelBuilder builder = Model.builder().block("one");
    for (int spoke = 0; spoke < 20; spoke++) {
      builder.variable("m" + spoke, named("ising"));
    }
    builder.block("two", "one").variable("hub", gaussian(unit * unit));
    for (int spoke = 0; spoke < 20; spoke++) {
      builder
          .variable("g" + spoke, gaussian(1))
          .term(partial / unit, "m" + spoke, "hub", "g" + spoke);
    }
    assertThat(Normalizability.of(builder.build()).answer()).isEqualTo(expected);
  }

  private static Model lattice(int side, double weight) {
    ModelBuilder builder = Model.builder().block("all");
    Family family = gaussian(1);
    for (int site = 0; site < side * side; site++) {
      builder.variable("x" + site, family);
      if (site % side > 0) {
        builder.term(weight, "x" + site, "x" + (site - 1));
      }
      if (site >= side) {
        builder.term(weight, "x" + site, "x" + (site - side));
      }
    }
    return builder.build();
  }
}
