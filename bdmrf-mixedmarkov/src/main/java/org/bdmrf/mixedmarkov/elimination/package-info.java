/**
 * Bucket trees and mini-bucket trees over plain tables of log weights. It does not depend on
 * pointers.
 */
package org.bdmrf.mixedmarkov.elimination;
