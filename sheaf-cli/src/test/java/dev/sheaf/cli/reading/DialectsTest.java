package dev.sheaf.cli.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Delimiters, quotes and line ends are found per file, and each can be given instead. */
class DialectsTest extends Workspace {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,label\n1,oak\n2,elm\n",
        "id;label\n1;oak\n2;elm\n",
        "id\tlabel\n1\toak\n2\telm\n",
        "id|label\n1|oak\n2|elm\n",
        "id,label\r\n1,oak\r\n2,elm\r\n",
        "id,label\r1,oak\r2,elm\r",
        "id,label\n1,oak\r\n2,elm",
        "\"id\",\"label\"\n\"1\",\"oak\"\n\"2\",\"elm\"",
        "'id','label'\n'1','oak'\n'2','elm'\n",
        "id, label\n1, oak\n2, elm\n",
        "\"id\", \"label\"\n1, \"oak\"\n2, \"elm\"\n",
        "id;label;\n1;oak;\n2;elm;\n",
        "sep=;\nid;label\n1;oak\n2;elm\n"
      })
  void theSameTableInManyDialects(String content) {
    loadText(content).ok();
    assertSchema("id integer, label text");
    assertRows("1|oak", "2|elm");
  }

  @Test
  void eachFileHasItsOwnDialect() {
    write("a.csv", "id,label\n1,a;b\n");
    write("b.csv", "id;label\r\n2;c,d\r\n");
    write("c.tsv", "id\tlabel\n3\te,f;g\n");
    load().ok();
    assertColumn("label", "text", "a;b", "c,d", "e,f;g");
  }

  @Test
  void quotesHoldDelimitersQuotesAndBreaks() {
    loadText("id,t\n1,\"up\n2,down\"\n3,\"a,\"\"b\"\"\r\nc\"\n").ok();
    assertColumn("t", "text", "up\n2,down", "a,\"b\"\r\nc");
  }

  @Test
  void aLargeFileIsNeverSplitInsideQuotes() {
    // Nearly every line break is quoted, and what follows it looks like a record.
    String value = "up" + "\n2,down".repeat(9);
    loadText(csv("id,t", 300_000, row -> row + ",\"" + value + "\"")).ok();
    assertThat(total("count(*), min(t), max(t), max(abs(id - __index__))"))
        .isEqualTo("300000|" + value + "|" + value + "|0");
  }

  @Test
  void singleQuotesHoldDelimiters() {
    loadText("id,t\n1,'a,b'\n2,'it''s'\n3,'c,d'\n").ok();
    assertColumn("t", "text", "a,b", "it's", "c,d");
  }

  @Test
  void apostrophesAndInchMarksAreNotQuotes() {
    loadText("id,t\n1,'tis\n2,5\" nail\n3,the Joneses'\n4,7\" nail\n").ok();
    assertColumn("t", "text", "'tis", "5\" nail", "the Joneses'", "7\" nail");
  }

  @Test
  void backslashesEscapeQuotes() {
    loadText("id,t\n1,\"say \\\"hi\\\", then go\"\n2,\"9\\\" pad\"\n").ok();
    assertColumn("t", "text", "say \"hi\", then go", "9\" pad");
  }

  @Test
  void backslashesInPathsAreNotEscapes() {
    loadText("id,t\n1,\"C:\\new\\\"\n2,\"D:\\temp\\\"\n").ok();
    assertColumn("t", "text", "C:\\new\\", "D:\\temp\\");
  }

  @Test
  void anUnclosedQuoteCostsOneRow() {
    loadText("id,t\n1,a\n2,\"open\n3,c\n4,d\n").exits(3);
    assertRows("1|a", "3|c", "4|d");
    assertThat(rejects("line, raw")).containsExactly("3|2,\"open");
  }

  @Test
  void anUnclosedQuoteDoesNotPairWithALaterOne() {
    loadText("id,t\n1,\"a\"\n2,\"open\n3,\"c\"\n4,\"d\"\n").exits(3);
    assertRows("1|a", "3|c", "4|d");
  }

  @Test
  void oneColumnOfTextIsNotSplitAtSpaces() {
    loadText("Full Name\nAda Byron\nAlan Turing\n").ok();
    assertColumn("full_name", "text", "Ada Byron", "Alan Turing");
  }

  @Test
  void theDelimiterCanBeGiven() {
    loadText("a,b;c\n1,x;3\n", "--delimiter", ";").ok();
    assertSchema("a_b text, c integer");
    assertRows("1,x|3");
  }

  @Test
  void theQuoteCanBeGiven() {
    loadText("id,t\n1,~a,b~\n2,\"c\n", "--quote", "~").ok();
    assertColumn("t", "text", "a,b", "\"c");
  }

  @Test
  void theEscapeCanBeGiven() {
    loadText("id,t\n1,\"a^\"b\"\n2,\"c^^d\"\n", "--escape", "^").ok();
    assertColumn("t", "text", "a\"b", "c^d");
  }

  @Test
  void aDryRunShowsWhatWasDetected() {
    Result result = loadText("Stock list\n\nid;kg\n1;2,75\n2;3,5\n", "--dry-run").ok();
    assertThat(result.out())
        .containsPattern("(?i)semicolon|['\"]?;['\"]|(delimiter|separator)\\W+;")
        .containsIgnoringCase("header");
  }
}
