package dev.sheaf.cli.corpus;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Json;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The csv-spectrum and csv-test-data suites, read with no dialect given. */
class ConformanceTest extends Workspace {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "comma_in_quotes",
        "empty",
        "empty_crlf",
        "escaped_quotes",
        "json",
        "newlines",
        "newlines_crlf",
        "quotes_and_newlines",
        "simple",
        "simple_crlf",
        "utf8"
      })
  void spectrum(String name) {
    loadAsText("csv-spectrum/csvs/" + name + ".csv").ok();
    assertObjects(Corpus.json("csv-spectrum/json/" + name + ".json"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"header-simple", "header-no-rows"})
  void withAHeader(String name) {
    loadAsText("csv-test-data/csv/" + name + ".csv").ok();
    assertThat(columns()).containsExactly("foo", "bar", "baz");
    assertObjects(Corpus.json("csv-test-data/json/" + name + ".json"));
  }

  /** The suite has no NULL, and takes a blank line for a row where Sheaf does not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "empty-field",
        "empty-one-column",
        "leading-space",
        "one-column",
        "quotes-empty",
        "quotes-with-comma",
        "quotes-with-escaped-quote",
        "quotes-with-newline",
        "quotes-with-space",
        "simple-crlf",
        "simple-lf",
        "trailing-newline",
        "trailing-newline-one-field",
        "trailing-space",
        "utf8"
      })
  void withoutAHeader(String name) {
    loadAsText("csv-test-data/csv/" + name + ".csv", "--no-header").ok();
    List<String> expected =
        Corpus.json("csv-test-data/json/" + name + ".json").items().stream()
            .map(row -> String.join("|", row.strings()))
            .filter(row -> !row.isEmpty())
            .toList();
    assertThat(rows().stream().map(row -> row.replace(NULL, "")))
        .containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"all-empty", "bad-header-no-header", "bad-header-wrong-header"})
  void withoutData(String name) {
    loadAsText("csv-test-data/csv/" + name + ".csv", "--json").ok().counts("rows_loaded", 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bad-header-more-fields", "bad-missing-quote"})
  void rejected(String name) {
    loadAsText("csv-test-data/csv/" + name + ".csv").exits(3);
    assertRows();
    assertThat(rejects("line")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource({
    "bad-header-less-fields, 1|2|<null>",
    "bad-unescaped-quote, 1|This \"quotes\" must be escaped|3"
  })
  void invalidButReadable(String name, String row) {
    loadAsText("csv-test-data/csv/" + name + ".csv").ok();
    assertRows(row);
  }

  @Test
  void aStrayQuoteInsideQuotesIsKeptOrRejected() {
    Result result = loadAsText("csv-test-data/csv/bad-quotes-with-unescaped-quote.csv");
    if (result.status() == 0) {
      assertRows("1|Hey, I missed \" it|3");
    } else {
      result.exits(3);
      assertThat(rejects("line")).containsExactly("2");
    }
  }

  private Result loadAsText(String file, String... options) {
    return loadOnly(
        Corpus.find(file).toString(),
        Stream.concat(Stream.of("--all-text", "--keep-names"), Stream.of(options))
            .toArray(String[]::new));
  }

  private void assertObjects(Json expected) {
    List<String> rows = new ArrayList<>();
    for (Json row : expected.items()) {
      assertThat(columns()).isEqualTo(row.keys());
      rows.add(row.keys().stream().map(key -> row.get(key).string()).collect(joining("|")));
    }
    assertThat(rows()).isEqualTo(rows);
  }
}
