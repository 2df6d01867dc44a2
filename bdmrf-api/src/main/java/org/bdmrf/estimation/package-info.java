/** The estimator SPI: penalized regressions of each node on its block and its parents. */
package org.bdmrf.estimation;
