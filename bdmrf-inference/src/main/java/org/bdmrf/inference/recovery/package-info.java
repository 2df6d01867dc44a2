/** How well the penalized estimator finds a graph that is known. */
package org.bdmrf.inference.recovery;
