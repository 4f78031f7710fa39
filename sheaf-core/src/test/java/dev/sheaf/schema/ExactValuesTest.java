package dev.sheaf.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.schema.Spellings.Spelled;
import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Whatever type is learned, every value converts to just what was written. */
class ExactValuesTest {
  private static final Limits WIDE = new Limits(63, 100, 38, 6, true, Set.of());

  @Seeded
  void numbers(Dice dice) {
    for (int round = 0; round < 500; round++) {
      Spellings spellings = new Spellings(dice);
      int digits = dice.pick(1, 3, 4, 6, 9, 12, 17, 18, 19, 20, 37, 38, 39);
      int scale = dice.pick(0, 0, 2, 3, 18, 38);
      Limits limits = dice.pick(WIDE, Limits.NONE);
      List<Spelled> column = dice.list(1, 8, () -> spellings.number(digits, scale));
      Type type = checkNumbers(dice, column, spellings.reading, limits);
      if (limits.equals(Limits.NONE) || scale == 0) {
        boolean longs = column.stream().allMatch(ExactValuesTest::isLong);
        assertThat(type.kind() == Type.Kind.INTEGER).as("%s: %s", dice, column).isEqualTo(longs);
        assertThat(type.isText() && digits <= 38).as("%s: %s is text", dice, column).isFalse();
      }
    }
  }

  private static boolean isLong(Spelled spelled) {
    BigDecimal value = (BigDecimal) spelled.value();
    return value.scale() == 0 && value.unscaledValue().bitLength() < 64;
  }

  @Seeded
  void exponents(Dice dice) {
    for (int round = 0; round < 500; round++) {
      Spellings spellings = new Spellings(dice);
      int digits = dice.pick(2, 4, 15, 16, 17, 18);
      int power = dice.pick(3, 20, 40, 320);
      List<Spelled> column =
          dice.list(
              1,
              4,
              () -> dice.pick(spellings.exponent(digits, power), spellings.number(digits, 9)));
      checkNumbers(dice, column, spellings.reading, dice.pick(WIDE, Limits.NONE));
    }
  }

  @Seeded
  void doublesAsProgramsPrintThemAreDoubles(Dice dice) {
    List<Double> doubles =
        dice.list(
            1000,
            1000,
            () -> dice.between(1, 1 << 30) / 7.0 * Math.pow(10, dice.pick(-200, -11, -8, -5, 40)));
    TextColumn column = new TextColumn(doubles.stream().map(String::valueOf).toList());
    assertThat(column.convertAsLearned(Reading.UNDECIDED, WIDE)).as("%s", dice).isEqualTo(doubles);
  }

  @Seeded
  void dates(Dice dice) {
    check(dice, Type.DATE, Spellings::date);
  }

  @Seeded
  void times(Dice dice) {
    check(dice, Type.TIME, Spellings::time);
  }

  @Seeded
  void timestamps(Dice dice) {
    check(dice, Type.TIMESTAMP, Spellings::timestamp);
  }

  @Seeded
  void instants(Dice dice) {
    check(dice, Type.TIMESTAMPTZ, Spellings::instant);
  }

  private static void check(Dice dice, Type type, Function<Spellings, Spelled> kind) {
    for (int round = 0; round < 200; round++) {
      Spellings spellings = new Spellings(dice);
      List<Spelled> spelled = dice.list(1, 8, () -> kind.apply(spellings));
      TextColumn column = new TextColumn(spelled.stream().map(Spelled::text).toList());
      assertThat(column.type(spellings.reading, WIDE)).as("%s: %s", dice, spelled).isEqualTo(type);
      assertThat(column.convert(type, spellings.reading, false))
          .as("%s: %s", dice, spelled)
          .isEqualTo(spelled.stream().map(Spelled::value).toList());
    }
  }

  private static Type checkNumbers(Dice dice, List<Spelled> spelled, Reading given, Limits limits) {
    TextColumn column = new TextColumn(spelled.stream().map(Spelled::text).toList());
    Type type = column.type(given, limits);
    List<Object> converted = column.convert(type, column.reading(given), false);
    for (int row = 0; row < spelled.size(); row++) {
      Spelled written = spelled.get(row);
      Object value = converted.get(row);
      assertThat(type.isText() ? value.equals(written.text()) : isSame(value, written))
          .as("%s: %s became %s, in %s as %s", dice, written, value, column.values(), type)
          .isTrue();
    }
    return type;
  }

  private static boolean isSame(Object value, Spelled written) {
    BigDecimal expected = (BigDecimal) written.value();
    return switch (value) {
      case Long whole -> BigDecimal.valueOf(whole).compareTo(expected) == 0;
      case BigDecimal decimal -> decimal.compareTo(expected) == 0;
      case Double real ->
          BigDecimal.valueOf(real).compareTo(expected) == 0
              || new BigDecimal(real)
                      .round(new MathContext(expected.precision()))
                      .compareTo(expected)
                  == 0;
      default -> false;
    };
  }
}
