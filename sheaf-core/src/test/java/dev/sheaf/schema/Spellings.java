package dev.sheaf.schema;

import dev.sheaf.schema.Reading.Mark;
import dev.sheaf.schema.Reading.Order;
import dev.sheaf.testing.Dice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** Makes a value first and spells it afterwards, so that the oracle parses nothing. */
final class Spellings {
  record Spelled(String text, Object value) {}

  final Reading reading;

  private final Dice dice;
  private final String currency;

  /** Chooses what holds for a whole column: its mark, order and currency. */
  Spellings(Dice dice) {
    this.dice = dice;
    reading = new Reading(dice.pick(Mark.POINT, Mark.COMMA), dice.pick(Order.DMY, Order.MDY));
    currency = dice.pick("$", "€", "£", "R$");
  }

  /** Has {@code digits} digits in all, or nearly. */
  Spelled number(int digits, int mostScale) {
    int scale = dice.between(0, Math.min(mostScale, digits));
    BigDecimal size = new BigDecimal(unscaled(digits), scale);
    boolean negative = dice.oneIn(3);
    String[] parts = size.toPlainString().split("\\.", -1);
    String whole = dice.oneIn(3) ? grouped(parts[0]) : parts[0];
    String text =
        parts.length == 1
            ? whole
            : (whole.equals("0") && dice.oneIn(3) ? "" : whole) + mark() + parts[1];
    if (dice.oneIn(6)) {
      text = currency.length() == 1 && dice.oneIn(2) ? text + " " + currency : currency + text;
    }
    if (negative) {
      text = dice.pick("-%s", "-%s", "-%s", "(%s)", "%s-", "−%s").formatted(text);
    }
    return new Spelled(text, negative ? size.negate() : size);
  }

  Spelled exponent(int digits, int mostPower) {
    BigDecimal mantissa = new BigDecimal(unscaled(digits), digits - 1);
    int power = dice.between(-mostPower, mostPower);
    String text = mantissa.toPlainString().replace(".", mark()) + dice.pick("e", "E");
    return new Spelled(text + "%+03d".formatted(power), mantissa.scaleByPowerOfTen(power));
  }

  private BigInteger unscaled(int digits) {
    if (digits == 19 && dice.oneIn(2)) {
      return BigInteger.TWO.pow(63).add(BigInteger.valueOf(dice.between(-1, 1)));
    } else if (dice.oneIn(6)) {
      return BigInteger.TEN.pow(digits).subtract(BigInteger.ONE);
    }
    return new BigInteger(
        String.join("", dice.list(digits, digits, () -> Integer.toString(dice.between(0, 9)))));
  }

  private String mark() {
    return reading.mark() == Mark.COMMA ? "," : ".";
  }

  private String grouped(String whole) {
    String separator = dice.pick(mark().equals(".") ? "," : ".", " ", "'", "\u00A0", "\u202F");
    int size = separator.equals(",") && dice.oneIn(3) ? 2 : 3;
    StringBuilder text = new StringBuilder(whole);
    for (int at = whole.length() - 3; at > 0; at -= size) {
      text.insert(at, separator);
    }
    return text.toString();
  }

  Spelled date() {
    int year = dice.pick(dice.between(1, 9999), dice.between(2000, 2039), 1900, 2000, 2024, 2100);
    LocalDate first = LocalDate.of(year, 1, 1);
    int days = first.lengthOfYear();
    LocalDate date = first.withDayOfYear(dice.pick(dice.between(1, days), 1, 59, 60, days));
    String numeric =
        (reading.order() == Order.DMY ? dice.pick("dd/MM/", "d/M/") : dice.pick("MM/dd/", "M/d/"));
    String shortYear = year >= 2000 && year <= 2039 ? "uu" : "uuuu";
    String pattern =
        dice.pick(
            "uuuu-MM-dd",
            "uuuu-MM-dd",
            dice.pick("uuuu/MM/dd", "uuuu.MM.dd", "uuuu-M-d", "uuuu-MMM-dd"),
            numeric.replace("/", dice.pick("/", ".", "-")) + "uuuu",
            numeric + shortYear,
            dice.pick("d MMM uuuu", "MMMM d, uuuu", "EEE, d MMM uuuu", "ddMMMuuuu"),
            "dd-MMM-" + shortYear);
    return new Spelled(format(pattern, date), date);
  }

  Spelled time() {
    LocalTime time =
        LocalTime.ofSecondOfDay(dice.pick(dice.between(0, 86_399), 0, 43_200, 86_399))
            .withNano(1000 * dice.between(0, 999_999));
    ChronoUnit unit =
        dice.pick(ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS);
    String rest =
        switch (unit) {
          case MINUTES -> ":mm";
          case SECONDS -> ":mm:ss";
          case MILLIS -> dice.pick(":mm:ss.SSS", ":mm:ss,SSS");
          default -> dice.pick(":mm:ss.SSSSSS", ":mm:ss.SSSSSSSSS");
        };
    time = time.truncatedTo(unit);
    String pattern = dice.pick("HH%s", "HH%s", "H%s", "h%s a", "hh%sa", "h%s\u202Fa");
    return new Spelled(format(pattern.formatted(rest), time), time);
  }

  Spelled timestamp() {
    Spelled date = date();
    Spelled time = time();
    return new Spelled(
        date.text + dice.pick(" ", " ", "T", ", ") + time.text,
        ((LocalDate) date.value).atTime((LocalTime) time.value));
  }

  Spelled instant() {
    Spelled local = timestamp();
    ZoneOffset offset = ZoneOffset.ofTotalSeconds(dice.oneIn(4) ? 0 : 900 * dice.between(-56, 56));
    OffsetDateTime value = ((LocalDateTime) local.value).atOffset(offset);
    String pattern = dice.pick("XXX", "xxx", "xx", " xx", "x", " 'UTC'xxx");
    return new Spelled(local.text + format(pattern, value), value.toInstant());
  }

  private static String format(String pattern, TemporalAccessor value) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(value);
  }

  /** Anything, valid or nearly so. */
  String any() {
    String text =
        switch (dice.between(0, 7)) {
          case 0 -> date().text;
          case 1 -> dice.pick(time(), timestamp(), instant()).text;
          case 2 -> exponent(dice.between(1, 18), 320).text;
          case 3 -> dice.pick("true", "FALSE", "NA", "-", "", " ", "-999", "-0", "007", "0", "x");
          default -> number(dice.pick(1, 2, 4, 6, 16, 17, 18, 19), 17).text;
        };
    if (dice.oneIn(8) && !text.isEmpty()) {
      int at = dice.between(0, text.length() - 1);
      return text.substring(0, at) + dice.text(1, "0", "9", ".", "-") + text.substring(at + 1);
    }
    return text;
  }
}
