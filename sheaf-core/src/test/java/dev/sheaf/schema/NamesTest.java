package dev.sheaf.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "'Item # ', item_number",
    "OrderID, order_id",
    "HTTPName, http_name",
    "UserIDs, user_ids",
    "Province/State, province_state",
    "R&D %, r_and_d_percent",
    "Owner’s name, owners_name",
    "Größe (m²), größe_m2",
    "İl, il",
    "名前, 名前",
    "'?!', ''"
  })
  void headersBecomeSnakeCase(String header, String name) {
    assertThat(Names.snake(header)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "Last Update, last_update, true",
    "ZIPCODE, Zip-Code, true",
    "Straße, STRASSE, true",
    "Item, Item #, false",
    "1/22/20, 12/2/20, false",
    "?, !, false"
  })
  void keysIgnoreOnlyCaseSpacingAndPunctuation(String one, String other, boolean same) {
    assertThat(Names.key(one).equals(Names.key(other))).isEqualTo(same);
  }

  @Seeded
  void longNamesAreCutBetweenCharactersAndStayApart(Dice dice) {
    String name = dice.text(30, "a", "é", "日", "𝒜") + "é".repeat(32);
    String cut = Names.fit(name, 63);
    assertThat(cut.getBytes(UTF_8)).as("%s", dice).hasSizeBetween(60, 63);
    assertThat(name).as("%s", dice).startsWith(cut.substring(0, cut.lastIndexOf('_')));
    assertThat(Names.fit(name + "x", 63)).as("%s", dice).isNotEqualTo(cut);
    assertThat(Names.fit(cut, 63)).as("%s", dice).isEqualTo(cut);
  }
}
