/** Learning the order of blocks. */
package org.bdmrf.inference.order;
