/** The five stages: list, learn, plan, stage and commit. Sees no store, format or target. */
package dev.sheaf.load;
