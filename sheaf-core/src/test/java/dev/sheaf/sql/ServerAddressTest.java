package dev.sheaf.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.net.URLEncoder;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerAddressTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "p@ss",
        "@@",
        "a:b",
        "a/b",
        "a?b",
        "a?b=c",
        "a#b",
        "a&b=c",
        "100%",
        "%zz",
        "a+b",
        "a b",
        "a://b",
        "12/a?b=c",
        "a@b/c",
        "[é]",
        "$1\\"
      })
  void aPasswordNeedsNoEscapes(String password) {
    check(password, password, password);
  }

  @Seeded
  void anEscapedPasswordMayHoldAnything(Dice dice) {
    for (int round = 0; round < 50; round++) {
      String password = dice.text(10, "a", "@", ":", "/", "?", "=", "&", "%41", "+", " ", "é");
      check(dice.toString(), URLEncoder.encode(password, UTF_8).replace("+", "%20"), password);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://127.0.0.1/db?user=ann&password=secret",
        "postgresql://127.0.0.1/db?password=a@secret",
        "postgresql://127.0.0.1?sslpassword=secret",
        "postgresql://ann:secret/db",
        "postgresql://ann:secret127.0.0.1:5432/db"
      })
  void aPasswordElsewhereIsNotShownEither(String url) {
    assertThat(ServerAddress.parse(url).toString()).doesNotContain("secret");
  }

  private static void check(String name, String written, String password) {
    ServerAddress address =
        ServerAddress.parse("postgresql://ann:" + written + "@127.0.0.1:5432/db?sslmode=require");
    assertThat(address.parameters())
        .as("%s", name)
        .isEqualTo(Map.of("user", "ann", "password", password, "sslmode", "require"));
    assertThat(address).as("%s", name).hasToString("postgresql://ann@127.0.0.1:5432/db");
  }
}
