/** Finds the rows that the rest of a table makes implausible, and reduces their weights. */
package org.bdmrf.inference.outliers;
