package dev.sheaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Unchecked;
import dev.sheaf.cli.fixture.Workspace;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A CSV target is a plain export: written whole, with no ledger. */
class CsvExportTest extends Workspace {

  @Test
  void filesBecomeOneFileOfPlainValues() {
    write("a.csv", "Order ID;Price;Day\n1;1.040,50;28.07.2025\n");
    write("b.csv", "order_id,note\n2,\"a,\"\"b\"\"\"\n3,\"\"\n");
    export().ok();
    assertThat(lines())
        .containsExactlyInAnyOrder(
            "order_id,price,day,note,__source__,__index__,__mtime__",
            "1,1040.50,2025-07-28,,a.csv,1",
            "2,,,\"a,\"\"b\"\"\",b.csv,1",
            "3,,,\"\",b.csv,2");
  }

  @Test
  void replacingAnExportTakesModeFull() {
    write("a.csv", "id\n1\n");
    export().ok();
    write("a.csv", "id\n2\n");
    export().exits(1).says("--mode full");
    assertThat(lines()).endsWith("1,a.csv,1");
    export("--mode", "full").ok();
    assertThat(lines()).hasSize(2).endsWith("2,a.csv,1");
  }

  @Test
  void aFailedRunKeepsTheOldExportAndLeavesNoLitter() {
    write("a.csv", "a,b\n1,2\n");
    export().ok();
    write("a.csv", "a,b\n5,6\n3,4,5\n7,8\n");
    export("--mode", "full", "--strict").exits(1);
    assertThat(lines()).hasSize(2).endsWith("1,2,a.csv,1");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "all.csv");
  }

  @Test
  void formulasAreDefusedAndNumbersAreNot() {
    write("a.csv", "n,t\n-1,=1+1\n-2,@SUM(A1)\n-3,+A1\n-4,-A1\n-5,-7\n");
    export().ok().says("4", "--raw");
    assertThat(lines())
        .endsWith(
            "-1,'=1+1,a.csv,1",
            "-2,'@SUM(A1),a.csv,2",
            "-3,'+A1,a.csv,3",
            "-4,'-A1,a.csv,4",
            "-5,-7,a.csv,5");
  }

  @Test
  void headersAndFileNamesAreDefusedToo() {
    write("=a.csv", "id,=B1\n1,2\n");
    export("--keep-names").ok();
    assertThat(lines()).containsExactly("id,'=B1,__source__,__index__,__mtime__", "1,2,'=a.csv,1");
  }

  @Test
  void rawKeepsFormulas() {
    write("a.csv", "n,t\n1,=1+1\n");
    export("--raw").ok();
    assertThat(lines()).endsWith("1,=1+1,a.csv,1");
  }

  @Test
  void aKeyIsRefusedWithTheWayToExportOne() {
    write("a.csv", "id,v\n1,old\n");
    write("b.csv", "id,v\n1,new\n");
    export("--key", "id").exits(2).says("sheaf query --format csv");
    assertThat(path("all.csv")).doesNotExist();
  }

  @Test
  void numbersAndTimesAreWrittenInTheirPlainForms() {
    String[] rows = {
      "0,0.000,0001-01-01,1969-12-31 23:59:59,2025-01-01 00:00:00+00:00",
      "-9223372036854775808,-0.050,1970-01-01,2025-03-30 00:00:00,1960-01-01 12:00:00.25+00:00",
      "9223372036854775807,1234.500,9999-12-31,2024-02-29 09:05:07.000001,2025-01-01 23:59:59+00:00"
    };
    write("a.csv", "n,x,d,t,z\n" + String.join("\n", rows));
    export("--exclude", "__source__", "--exclude", "__index__").ok();
    assertThat(lines().subList(1, 4)).containsExactly(rows);
  }

  /** The export lies among the inputs, so every re-run also shows that it is not read as one. */
  private Result export(String... options) {
    Stream<String> command =
        Stream.of("load", path("*.csv").toString(), "--to", path("all.csv").toString());
    return sheaf(Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }

  /** The export's lines, less the modified time at the end of each row. */
  private List<String> lines() {
    return Unchecked.get(() -> Files.readAllLines(path("all.csv"))).stream()
        .map(line -> line.replaceFirst(",2024-01-01[^,]*$", ""))
        .toList();
  }
}
