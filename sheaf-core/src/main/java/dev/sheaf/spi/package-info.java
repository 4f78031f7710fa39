/** What stores, formats and targets implement, and the values that pass between the stages. */
package dev.sheaf.spi;
