package org.bdmrf.inference.settings;

import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.selection.CrossValidator;
import org.bdmrf.inference.selection.EbicSelector;
import org.bdmrf.inference.selection.FdrSelector;
import org.bdmrf.inference.selection.PenalizedGraphs;
import org.bdmrf.inference.selection.StarsSelector;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectorOptions;

/** The built-in graph selectors. */
public sealed interface Selection extends GraphSelector {
  /** Refits and tests, so that about this fraction of the reported edges is false. */
  record Fdr(double rate) implements Selection {
    public Fdr {
      SettingValidation.require(
          rate > 0 && rate <= 0.5, Setting.FDR, "above 0 and at most 0.5", rate);
    }

    public Fdr() {
      this(0.05);
    }

    @Override
    public String name() {
      return "fdr";
    }

    @Override
    public String description() {
      return "Stepwise tests at a false discovery rate";
    }

    @Override
    public Fdr withOptions(SelectorOptions options) {
      options.requireOnly("rate");
      return new Fdr(options.getDouble("rate", rate));
    }

    @Override
    public boolean testsPairs() {
      return true;
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      return FdrSelector.select(request, rate);
    }
  }

  /** Each node takes the penalties of least extended BIC; a greater gamma gives fewer edges. */
  record Ebic(double gamma) implements Selection {
    public Ebic {
      SettingValidation.require(gamma >= 0 && gamma <= 10, Setting.GAMMA, "from 0 to 10", gamma);
    }

    public Ebic() {
      this(0.25);
    }

    @Override
    public String name() {
      return "ebic";
    }

    @Override
    public String description() {
      return "Penalties of least extended BIC";
    }

    @Override
    public Ebic withOptions(SelectorOptions options) {
      options.requireOnly("gamma");
      return new Ebic(options.getDouble("gamma", gamma));
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      return EbicSelector.select(request, gamma);
    }
  }

  /** Each node takes the penalties that best predict held-out rows. */
  record CrossValidation(int folds) implements Selection {
    public CrossValidation {
      SettingValidation.require(
          folds >= 2 && folds <= 1000, Setting.FOLDS, "from 2 to 1000", folds);
    }

    public CrossValidation() {
      this(10);
    }

    @Override
    public String name() {
      return "cv";
    }

    @Override
    public String description() {
      return "Penalties of least cross-validated deviance";
    }

    @Override
    public CrossValidation withOptions(SelectorOptions options) {
      options.requireOnly("folds");
      return new CrossValidation(options.getInt("folds", folds));
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      return new CrossValidator(request, folds).select();
    }
  }

  /** Each block takes the least penalties whose instability over subsamples stays under beta. */
  record Stars(double beta, int subsamples) implements Selection {
    public Stars {
      SettingValidation.require(beta > 0 && beta < 0.5, Setting.BETA, "between 0 and 0.5", beta);
      SettingValidation.require(
          subsamples >= 2 && subsamples <= 10_000,
          Setting.SUBSAMPLES,
          "from 2 to 10000",
          subsamples);
    }

    public Stars() {
      this(0.05, 100);
    }

    @Override
    public String name() {
      return "stars";
    }

    @Override
    public String description() {
      return "Least penalties that are stable over subsamples (StARS)";
    }

    @Override
    public Stars withOptions(SelectorOptions options) {
      options.requireOnly("beta", "subsamples");
      return new Stars(options.getDouble("beta", beta), options.getInt("subsamples", subsamples));
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      return new StarsSelector(request, beta, subsamples).select();
    }
  }

  /**
   * Yang's equation 32 at the given penalties, by default 0: lambda within a block, and mu from its
   * parents.
   */
  record Fixed(double lambda, double mu) implements Selection {
    public Fixed {
      SettingValidation.require(
          lambda >= 0 && Double.isFinite(lambda), Setting.LAMBDA, "0 or more", lambda);
      SettingValidation.require(mu >= 0 && Double.isFinite(mu), Setting.MU, "0 or more", mu);
    }

    public Fixed() {
      this(0, 0);
    }

    @Override
    public String name() {
      return "fixed";
    }

    @Override
    public String description() {
      return "Given penalties";
    }

    @Override
    public Fixed withOptions(SelectorOptions options) {
      options.requireOnly("lambda", "mu");
      if (!options.values().containsKey("lambda")) {
        throw new InputException(
            "Fixed penalties need %s, the penalty within blocks.", Setting.LAMBDA);
      }
      double within = options.getDouble("lambda", lambda);
      return new Fixed(within, options.getDouble("mu", within));
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      return PenalizedGraphs.selectAt(request, new Penalty(lambda, mu));
    }
  }
}
