package dev.sheaf.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeTest {
  @ParameterizedTest
  @EnumSource(Type.Kind.class)
  void readsWhatItWrites(Type.Kind kind) {
    Type type = new Type(kind, 0, 0);
    assertThat(Type.parse(type.toString())).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource({
    "' BIGINT ', integer",
    "double precision, double",
    "datetime, timestamp",
    "varchar, text",
    "'NUMERIC ( 10 , 2 )', 'decimal(10,2)'",
    "decimal(5), 'decimal(5,0)'"
  })
  void readsSqlNames(String name, String type) {
    assertThat(Type.parse(name)).hasToString(type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "money", "decimal(0)", "decimal(2,3)", "decimal(99999999999)"})
  void refusesOtherNamesAndListsTheTypes(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Type.parse(name))
        .withMessageContaining("the types are");
  }
}
