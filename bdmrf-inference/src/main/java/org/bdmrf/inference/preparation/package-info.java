/** Joins tables on their row ids, and makes sequencing counts fit to be modeled. */
package org.bdmrf.inference.preparation;
