/** Missing cells: several draws for each, and the information that a test loses to them. */
package org.bdmrf.inference.imputation;
