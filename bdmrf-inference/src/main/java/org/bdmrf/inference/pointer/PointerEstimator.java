package org.bdmrf.inference.pointer;

import static org.bdmrf.inference.pointer.MixtureStructure.CONSTANT;
import static org.bdmrf.inference.pointer.MixtureStructure.NIL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.stat.descriptive.moment.Variance;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.inference.pointer.MixtureStructure.Effect;
import org.bdmrf.inference.pointer.MixtureStructure.Role;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.model.Member;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;

/** Fits a selected pointer given the child's terms in its block, and restores the data's units. */
final class PointerEstimator {
  /** In log-likelihood: a hundredth of a standard error from the maximum. */
  private static final double TOLERANCE = 5e-5;

  /** EM steps for a base measure, each of which closes about half of the remaining distance. */
  private static final int RESHAPING_COUNT = 8;

  private final Design design;
  private final ChildSample sample;
  private final Variable child;
  private final double[] meanNeighborInput;
  private final MixtureFit fit;

  /** What turns a coefficient into a weight: a Gaussian's precision, and otherwise 1. */
  private final double precision;

  PointerEstimator(NodewiseProblem problem, ChildSearch.Result selected, ChildTerms terms) {
    design = problem.design();
    sample = ChildSample.selectCompleteRows(problem, selected.child(), selected.structure());
    Family family = terms.child().family();
    meanNeighborInput = new double[family.dimension()];
    double[][] input = computeNeighborInput(terms);
    MixtureStructure structure = selected.structure().withoutNeighbors();
    MixtureFit current =
        new MixtureRegression(sample, family, input)
            .fit(structure, selected.parameters(), TOLERANCE);
    for (int i = 0;
        i < RESHAPING_COUNT
            && family instanceof ReshapableFamily reshapable
            && reshapable.isReshapable();
        i++) {
      family = reshape(reshapable, current);
      current =
          new MixtureRegression(sample, family, input)
              .fit(structure, current.parameters(), TOLERANCE);
    }
    fit = current;
    child = new Variable(terms.child().name(), family, terms.child().transform());
    precision = Math.exp(-fit.parameters().logVariance());
  }

  /** Nil's intercept and log weight become the child's own and zero. */
  PointerEstimate estimate() {
    Family family =
        child.family() instanceof QuadraticFamily gaussian && !gaussian.isVarianceFixed()
            ? gaussian.withVariance(1 / precision)
            : child.family();
    double[] intercept =
        Vectors.subtract(
            family.naturalParameter(design.scale(sample.child()).mean()), meanNeighborInput);
    Vectors.addScaled(getCoefficients(Role.BRANCH, NIL, CONSTANT), precision, intercept);
    List<Term> sharedTerms = new ArrayList<>();
    for (int predictor : fit.structure().shared()) {
      double[] coefficients = getCoefficients(Role.SHARED, NIL, predictor);
      sharedTerms.addAll(createTerms(Role.SHARED, predictor, coefficients, intercept));
    }
    for (int exposure : design.offsets(sample.child())) {
      sharedTerms.add(
          new Term(List.of(new Member(getName(exposure)), new Member(child.name())), 1));
      intercept[0] -= design.scale(exposure).mean()[0];
    }
    List<Pointer.Target> targets = new ArrayList<>();
    List<TransientEdge> edges = new ArrayList<>();
    List<Integer> branches = new ArrayList<>(fit.structure().targets());
    branches.add(NIL);
    for (int branch : branches) {
      targets.add(createTarget(branch));
      edges.add(createEdge(branch, targets.getLast()));
    }
    return new PointerEstimate(
        new Variable(child.name(), family, child.transform()),
        intercept,
        sharedTerms,
        new Pointer(child.name(), targets, meanNeighborInput),
        edges);
  }

  /**
   * The base measure given the branches, such as a negative binomial's size. The additive fit's is
   * too wide, since it covers the differences between the branches too.
   */
  private Family reshape(ReshapableFamily family, MixtureFit current) {
    int rowCount = sample.rowCount();
    MixtureLikelihood likelihood = current.likelihood();
    double[] observed = sample.getChildValues();
    double[] values = new double[rowCount * likelihood.posteriors.length];
    double[] index = new double[values.length];
    double[] weights = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      int row = i % rowCount;
      values[i] = observed[row];
      index[i] = likelihood.conditionals[i / rowCount].eta(0)[row];
      weights[i] = sample.weights()[row] * likelihood.posteriors[i / rowCount][row];
    }
    double mean = new Mean().evaluate(index, weights);
    double deviation = Math.sqrt(new Variance(false).evaluate(index, weights, mean));
    Arrays.setAll(index, i -> (index[i] - mean) / deviation);
    return family.reshape(values, index, weights);
  }

  /** By component and row, less its mean, which this stores. */
  private double[][] computeNeighborInput(ChildTerms childTerms) {
    List<Term> terms = childTerms.neighborTerms();
    double[][] input =
        new double[terms.isEmpty() ? 0 : meanNeighborInput.length][sample.rowCount()];
    for (Term term : terms) {
      int own = term.members().getFirst().variable().equals(childTerms.child().name()) ? 0 : 1;
      Member neighbor = term.members().get(1 - own);
      Vectors.addScaled(
          sample.computeStatistics(
              design.graph().indexOf(neighbor.variable()), neighbor.component()),
          term.weight(),
          input[term.members().get(own).component()]);
    }
    for (int k = 0; k < input.length; k++) {
      meanNeighborInput[k] = sample.computeMean(input[k]);
      Vectors.addScaled(sample.getColumns(CONSTANT)[0], -meanNeighborInput[k], input[k]);
    }
    return input;
  }

  private Pointer.Target createTarget(int branch) {
    double[] logWeight = subtractNil(Role.CONTEXT, branch, CONSTANT);
    List<Term> context = new ArrayList<>();
    for (int predictor : fit.structure().context()) {
      double[] coefficients = subtractNil(Role.CONTEXT, branch, predictor);
      context.addAll(createTerms(Role.CONTEXT, predictor, coefficients, logWeight));
    }
    double[] intercept = new double[meanNeighborInput.length];
    Vectors.addScaled(subtractNil(Role.BRANCH, branch, CONSTANT), precision, intercept);
    if (branch == NIL) {
      return new Pointer.Target(Pointer.NIL, 0, context, intercept, List.of());
    }
    List<Term> terms =
        createTerms(Role.BRANCH, branch, getCoefficients(Role.BRANCH, branch, branch), intercept);
    return new Pointer.Target(getName(branch), logWeight[0], context, intercept, terms);
  }

  private TransientEdge createEdge(int branch, Pointer.Target target) {
    double[] weights = target.terms().stream().mapToDouble(Term::weight).toArray();
    return new TransientEdge(
        child.name(),
        target.name(),
        sample.computeMean(fit.getPosteriors(branch)),
        weights.length == 1 ? weights[0] : Vectors.norm(weights),
        fit.structure().context().stream().map(this::getName).toList());
  }

  /** A predictor's terms. Their value at its mean is subtracted from the intercept. */
  private List<Term> createTerms(
      Role role, int predictor, double[] coefficients, double[] intercept) {
    Standardization scale = design.scale(predictor);
    List<Term> terms = new ArrayList<>();
    for (int k = 0; k < scale.mean().length; k++) {
      for (int l = 0; l < intercept.length; l++) {
        double weight = 0;
        for (int column = 0; column < scale.width(); column++) {
          weight += scale.basis()[column][k] * coefficients[column * intercept.length + l];
        }
        List<Member> members = new ArrayList<>(List.of(new Member(getName(predictor), k)));
        if (role != Role.CONTEXT) {
          members.add(new Member(child.name(), l));
          weight *= precision;
        }
        if (weight != 0) {
          terms.add(new Term(members, weight));
          intercept[l] -= weight * scale.mean()[k];
        }
      }
    }
    return terms;
  }

  private double[] subtractNil(Role role, int branch, int predictor) {
    return Vectors.subtract(
        getCoefficients(role, branch, predictor), getCoefficients(role, NIL, predictor));
  }

  private double[] getCoefficients(Role role, int branch, int predictor) {
    return fit.parameters().get(new Effect(role, branch, predictor));
  }

  private String getName(int variable) {
    return design.graph().variable(variable).name();
  }
}
