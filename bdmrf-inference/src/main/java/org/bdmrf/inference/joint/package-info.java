/** Builds a joint distribution that can be sampled from the estimated node-conditionals. */
package org.bdmrf.inference.joint;
