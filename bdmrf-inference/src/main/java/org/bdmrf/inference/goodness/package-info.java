/** The test of a model's fit to its data. */
package org.bdmrf.inference.goodness;
