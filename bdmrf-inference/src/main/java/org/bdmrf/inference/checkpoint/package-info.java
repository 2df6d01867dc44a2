/** Where long resampling keeps its finished fits, so that it survives an interruption. */
package org.bdmrf.inference.checkpoint;
