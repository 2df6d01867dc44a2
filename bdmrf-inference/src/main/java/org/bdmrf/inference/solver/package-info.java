/** Node-wise regressions: the lasso of Yang's equation 32, unpenalized refits, and their tests. */
package org.bdmrf.inference.solver;
