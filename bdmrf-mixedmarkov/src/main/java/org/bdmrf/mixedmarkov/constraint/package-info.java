/** Constraint propagation and search over the zeros of a factor graph. */
package org.bdmrf.mixedmarkov.constraint;
