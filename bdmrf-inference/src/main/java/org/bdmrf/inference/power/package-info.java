/** Sample-size planning by simulation. */
package org.bdmrf.inference.power;
