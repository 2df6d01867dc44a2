/** Curved links: their search, their estimates, and their terms in the joint model. */
package org.bdmrf.inference.curve;
