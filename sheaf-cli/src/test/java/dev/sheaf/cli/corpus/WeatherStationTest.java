package dev.sheaf.cli.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** INMET hourly weather: details above the header, decimal commas, a filler and renamed columns. */
class WeatherStationTest extends Workspace {
  private static final String RAIN = "precipitação_total_horário_mm";
  private static final String HEAT = "temperatura_do_ar_bulbo_seco";
  private static final Pattern DATE_RENAME = Pattern.compile("--rename[ =]'?(data\\w*=data\\w*)");

  @Test
  void loadsExactlyWithNoOptions() {
    loadStation().ok();
    assertThat(total("count(*)")).isEqualTo("38160");
    assertThat(sumAndCount(RAIN)).isEqualTo("-252917.6|37522");
    assertThat(sumAndCount(HEAT)).isEqualTo("552355.2|37956");
    assertThat(columns()).noneMatch(name -> name.startsWith("column_"));
    assertThat(columns()).filteredOn(name -> name.startsWith("radiacao")).hasSize(1);
    assertThat(target.query("SELECT __source__, count(*) FROM t GROUP BY __source__"))
        .containsExactlyInAnyOrderElementsOf(Corpus.rowsPerFile("inmet-weather"));
    assertThat(rejects("reason")).hasSize(5 * 8).containsOnly("not data");
  }

  @Test
  void followingTheReportGivesTheRainAndOneDateColumn() {
    Result first = loadStation().ok().reports("--null -9999");
    Matcher rename = DATE_RENAME.matcher(first.out() + first.err());
    assertThat(rename.find()).as("a rename of the date column in %s", first).isTrue();

    loadStation("--null", "-9999", "--rename", rename.group(1)).ok();
    assertThat(sumAndCount(RAIN)).isEqualTo("7056.4|37496");
    assertThat(sumAndCount(HEAT)).isEqualTo("782332.2|37933");
    String date = column("data");
    assertThat(types()).containsEntry(date, "date");
    assertThat(total("count(%1$s), min(%1$s), max(%1$s)".formatted(date)))
        .isEqualTo("38160|2006-07-25|2023-11-30");
  }

  private Result loadStation(String... options) {
    return loadOnly(Corpus.find("inmet-weather/files").toString(), options);
  }

  private String sumAndCount(String prefix) {
    return total("sum(%1$s), count(%1$s)".formatted(target.quote(column(prefix))));
  }

  private String column(String prefix) {
    List<String> matches = columns().stream().filter(name -> name.startsWith(prefix)).toList();
    assertThat(matches).as("columns that start with %s", prefix).hasSize(1);
    return matches.getFirst();
  }
}
