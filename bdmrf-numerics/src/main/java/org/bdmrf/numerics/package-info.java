/** Vector kernels, linear algebra, optimization, special functions and random variates. */
package org.bdmrf.numerics;
