package dev.sheaf;

import java.math.BigDecimal;

/** How many rows a run may reject: a count, or a percentage of the rows that it read. */
public record RejectLimit(BigDecimal amount, boolean percent) {
  public static RejectLimit rows(long count) {
    return new RejectLimit(BigDecimal.valueOf(count), false);
  }

  /**
   * Reads {@code 10} or {@code 0.5%}.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public static RejectLimit parse(String text) {
    if (!text.matches("\\d{1,18}|\\d{1,3}(\\.\\d{1,9})?%")) {
      throw new IllegalArgumentException("give a count such as 10, or a share such as 0.5%");
    }
    return new RejectLimit(new BigDecimal(text.replace("%", "")), text.endsWith("%"));
  }

  public boolean allows(long rejected, long read) {
    BigDecimal most = percent ? amount.multiply(BigDecimal.valueOf(read)).movePointLeft(2) : amount;
    return BigDecimal.valueOf(rejected).compareTo(most) <= 0;
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (percent ? "%" : "");
  }
}
