/** Posterior marginals of a block-directed model, given evidence and interventions. */
package org.bdmrf.inference.query;
