package dev.sheaf.bench;

import java.util.ArrayList;
import java.util.List;

/** The headers of the generated files. */
final class Shapes {
  private static final List<String> COUNTRIES =
      List.of("US", "US", "US", "DE", "DE", "FR", "GB", "ES", "PL", "JP", "BR", "SE");
  private static final List<String> CHANNELS = List.of("web", "web", "app", "store", "phone");

  private Shapes() {}

  /** An order export as it drifts: a column comes, one goes, some move, another comes. */
  static List<List<Column>> orders() {
    Column id = Columns.serial("order_id");
    Column customer = Columns.integer("customer_id", 900_000);
    Column name = Columns.text("customer_name", Phrases::person);
    Column postal = Columns.postalCode("postal_code").sometimesEmpty(3);
    Column country = Columns.oneOf("country", COUNTRIES);
    Column sku = Columns.text("sku", Phrases::productCode);
    Column quantity = Columns.integer("quantity", 24);
    Column amount = Columns.money("amount", 250_000);
    Column discount = Columns.money("discount", 5_000).sometimesEmpty(60);
    Column date = Columns.date("order_date");
    Column updated = Columns.timestamp("updated_at").sometimesEmpty(2);
    Column paid = Columns.flag("paid");
    Column notes = Columns.text("notes", Phrases::note).sometimesEmpty(55);
    Column channel = Columns.oneOf("channel", CHANNELS);
    return List.of(
        List.of(
            id, customer, name, postal, country, sku, quantity, amount, date, updated, paid, notes),
        List.of(
            id, customer, name, postal, country, sku, quantity, amount, discount, date, updated,
            paid, notes),
        List.of(
            id, date, customer, name, postal, sku, quantity, amount, discount, paid, notes,
            updated),
        List.of(
            id, date, channel, sku, quantity, amount, discount, paid, customer, name, postal, notes,
            updated));
  }

  /** An id and then mostly numbers, as in a survey or a feature table. */
  static List<Column> wide(int width) {
    List<Column> columns = new ArrayList<>(List.of(Columns.serial("id")));
    for (int i = 1; i < width; i++) {
      Column column =
          switch (i % 10) {
            case 0 -> Columns.date("date_" + i);
            case 1, 2, 3 -> Columns.integer("count_" + i, 10_000);
            case 4, 5, 6 -> Columns.money("amount_" + i, 100_000);
            case 7 -> Columns.flag("flag_" + i);
            case 8 -> Columns.oneOf("channel_" + i, CHANNELS);
            default -> Columns.text("code_" + i, Phrases::productCode);
          };
      columns.add(column.sometimesEmpty(10));
    }
    return columns;
  }
}
