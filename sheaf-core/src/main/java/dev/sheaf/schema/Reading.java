package dev.sheaf.schema;

import java.io.Serializable;

/** How one file's column reads the values that could be read two ways. */
public record Reading(Mark mark, Order order) implements Serializable {
  public static final Reading UNDECIDED = new Reading(Mark.UNDECIDED, Order.UNDECIDED);

  /** This reading, with what it leaves undecided taken from another. */
  public Reading orElse(Reading other) {
    return new Reading(
        mark == Mark.UNDECIDED ? other.mark : mark, order == Order.UNDECIDED ? other.order : order);
  }

  /** The decimal mark. */
  public enum Mark {
    UNDECIDED,
    POINT,
    COMMA
  }

  /** The order of day and month. */
  public enum Order {
    UNDECIDED,
    DMY,
    MDY
  }
}
