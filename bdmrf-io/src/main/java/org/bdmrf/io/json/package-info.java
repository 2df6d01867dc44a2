/** JSON for both kinds of model file: values that know their location, and a readable layout. */
package org.bdmrf.io.json;
