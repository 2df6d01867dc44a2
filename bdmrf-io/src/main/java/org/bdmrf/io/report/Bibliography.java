package org.bdmrf.io.report;

import org.bdmrf.plugin.Reference;

/** The works that the built-in reports cite. */
final class Bibliography {
  static final Reference MODEL =
      new Reference(
          "Yang et al., 2014",
          "Yang, E., Ravikumar, P., Allen, G. I., Baker, Y., Wan, Y.-W., & Liu, Z. (2014). A"
              + " general framework for mixed graphical models. arXiv:1411.0288.");
  static final Reference IMPUTATION =
      new Reference(
          "Van Buuren, 2007",
          "Van Buuren, S. (2007). Multiple imputation of discrete and continuous data by fully"
              + " conditional specification. Statistical Methods in Medical Research, 16(3),"
              + " 219–242.");
  static final Reference SHRINKAGE =
      new Reference(
          "Efron, 2011",
          "Efron, B. (2011). Tweedie's formula and selection bias. Journal of the American Statistical Association, 106(496), 1602–1614.");
  static final Reference PREDICTABILITY =
      new Reference(
          "Haslbeck & Waldorp, 2018",
          "Haslbeck, J. M. B., & Waldorp, L. J. (2018). How well do network models predict"
              + " observations? On the importance of predictability in network models. Behavior"
              + " Research Methods, 50(2), 853–861.");
  static final Reference CENTRALITY =
      new Reference(
          "Opsahl et al., 2010",
          "Opsahl, T., Agneessens, F., & Skvoretz, J. (2010). Node centrality in weighted"
              + " networks: Generalizing degree and shortest paths. Social Networks, 32(3),"
              + " 245–251.");
  static final Reference INFLUENCE =
      new Reference(
          "Robinaugh et al., 2016",
          "Robinaugh, D. J., Millner, A. J., & McNally, R. J. (2016). Identifying highly"
              + " influential nodes in the complicated grief network. Journal of Abnormal"
              + " Psychology, 125(6), 747–757.");
  static final Reference BRIDGES =
      new Reference(
          "Jones et al., 2021",
          "Jones, P. J., Ma, R., & McNally, R. J. (2021). Bridge centrality: A network approach to"
              + " understanding comorbidity. Multivariate Behavioral Research, 56(2), 353–367.");
  static final Reference COMMUNITIES =
      new Reference(
          "Blondel et al., 2008",
          "Blondel, V. D., Guillaume, J.-L., Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding"
              + " of communities in large networks. Journal of Statistical Mechanics: Theory and"
              + " Experiment, 2008(10), P10008.");
  static final Reference LAYOUT =
      new Reference(
          "Fruchterman & Reingold, 1991",
          "Fruchterman, T. M. J., & Reingold, E. M. (1991). Graph drawing by force-directed"
              + " placement. Software: Practice and Experience, 21(11), 1129–1164.");

  private Bibliography() {}
}
