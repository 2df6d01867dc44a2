package org.bdmrf.model;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.function.Range;

/**
 * A weight times the product of its members' statistics. It belongs to the latest block among its
 * members, and its other members are that block's covariates. A Gaussian of that block may be
 * listed twice, which makes its precision depend on the other members.
 */
public record Term(List<Member> members, double weight) implements Serializable {
  public static final int MAX_MEMBERS = 64;

  public Term {
    members = List.copyOf(members);
    if (members.isEmpty() || members.size() > MAX_MEMBERS) {
      throw new InputException("A term needs from 1 to %d variables.", MAX_MEMBERS);
    }
    if (!Double.isFinite(weight)) {
      throw new InputException(
          "The term %s needs a finite weight, not %s.", listNames(members), weight);
    }
  }

  /** The index of the block that the term belongs to. */
  public int block(BlockGraph graph) {
    int latest = 0;
    for (Member member : members) {
      latest = Math.max(latest, graph.blockOf(graph.indexOf(member.variable())));
    }
    return latest;
  }

  /** Rejects a term that has no meaning in the graph. */
  public void validate(BlockGraph graph) {
    int block = block(graph);
    Block owner = graph.blocks().get(block);
    for (Member member : members) {
      int index = graph.indexOf(member.variable());
      Family family = graph.variable(index).family();
      validateMember(member, family);
      if (family instanceof CensoredFamily) {
        validateCensored(member, graph);
      }
      if (graph.blockOf(index) == block) {
        validateMultiplicity(member, family);
        continue;
      }
      String parent = graph.blocks().get(graph.blockOf(index)).name();
      if (!owner.parents().contains(parent)) {
        throw new InputException(
            "The term %s belongs to block '%s', but '%s' is in block '%s', which is not among its"
                + " parents. Add that parent, or remove the term.",
            listNames(members), owner.name(), member.variable(), parent);
      }
    }
  }

  private void validateMember(Member member, Family family) {
    if (member.component() < 0 || member.component() >= family.dimension()) {
      throw new InputException(
          "In the term %s, the component of '%s' must be from 0 to %d.",
          listNames(members), member.variable(), family.dimension() - 1);
    }
    CovariateFunction function = member.function();
    if (function != null) {
      Range range = function.range(Range.of(family.tails(member.component())));
      if (Double.isNaN(range.low()) || Double.isNaN(range.high())) {
        throw new InputException(
            "In the term %s, the function %s is undefined for some values of '%s'. Move its"
                + " centre, or choose another function.",
            listNames(members), function.name(), member.variable());
      }
    }
  }

  /** The hazard is a function of the parents alone, and a censored time is no number to pass on. */
  private void validateCensored(Member member, BlockGraph graph) {
    int block = graph.blockOf(graph.indexOf(member.variable()));
    if (member.function() != null
        || members.stream().filter(m -> graph.blockOf(graph.indexOf(m.variable())) >= block).count()
            > 1) {
      throw new InputException(
          "In the term %s, the censored time '%s' takes no function, and every other variable must be in an earlier block.",
          listNames(members), member.variable());
    }
  }

  private void validateMultiplicity(Member member, Family family) {
    int multiplicity = 0;
    for (Member other : members) {
      multiplicity +=
          other.function() == null && other.variable().equals(member.variable()) ? 1 : 0;
    }
    if (multiplicity > (family instanceof QuadraticFamily ? 2 : 1)) {
      throw new InputException(
          "The term %s lists '%s' %d times. In the term's own block a Gaussian may be listed twice,"
              + " and any other variable once.",
          listNames(members), member.variable(), multiplicity);
    }
  }

  private static List<String> listNames(List<Member> members) {
    return members.stream().map(Member::variable).toList();
  }
}
