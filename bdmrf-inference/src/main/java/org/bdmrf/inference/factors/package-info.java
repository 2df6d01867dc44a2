/** Finds what many variables share but no column records, such as batch or sequencing depth. */
package org.bdmrf.inference.factors;
