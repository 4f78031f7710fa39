package dev.sheaf.format.json;

import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.JsonScanner;
import dev.sheaf.schema.JsonScanner.Malformed;
import dev.sheaf.schema.Limits;
import dev.sheaf.schema.Names;
import dev.sheaf.spi.BadFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON values into rows of cells. A row's text is copied whole and its cells point into the
 * copy; the few that must be rewritten stand behind it. Each key is expected to be followed by the
 * one that followed it before, so most are never looked up.
 */
final class RowParser {
  /** The first value in a column that is kept as JSON; its text is cut short. */
  record Sighting(Node node, long line, String text) {}

  private static final int BATCH_BYTES = 256 << 10;
  private static final int BATCH_BOUNDS = 128 << 10;
  private static final int SIGHTING_BYTES = 200;

  final Columns columns;
  final Cells cells;
  final List<Sighting> sightings = new ArrayList<>();

  /** The next row's number. */
  long index;

  boolean sawNul;

  private final List<Selection.Copy> copies;
  private final boolean trusted;
  private final Keys keys = new Keys();
  private final JsonScanner copy = new JsonScanner();

  /** Stands at the start of the row, to check all of it before it changes the columns. */
  private final JsonScanner check = new JsonScanner();

  /** The scanner of the row's own text, and the one in use, which may be a copied value's. */
  private JsonScanner text = copy;

  private JsonScanner in = copy;
  private boolean checked;
  private boolean endsText;
  private int room;
  private long serial;
  private long line;

  /**
   * How much of the cells' data is in use, and what turns a position in the text into one there.
   */
  private int used;

  private int shift;

  /** Where the row's bounds start, and those of them whose text must be rewritten. */
  private int first;

  private int[] rewrites = new int[16];
  private int rewriteCount;

  RowParser(Selection selection, @Nullable List<Field> fields, Cells cells, long index) {
    columns = new Columns(selection, fields);
    trusted = fields != null;
    copies = selection.copies();
    this.cells = cells;
    this.index = index;
    check.wholeCharacters = true;
    copy.wholeCharacters = true;
  }

  /** Starts a new batch. */
  void clear() {
    cells.clear();
    used = 0;
  }

  boolean isFull() {
    return cells.rows == Cells.MAX_ROWS || used >= BATCH_BYTES || cells.used >= BATCH_BOUNDS;
  }

  /**
   * Adds the value at the scanner as a row. One that is malformed leaves no trace.
   *
   * @param last whether the text must end with it
   */
  void row(JsonScanner source, Selector selector, boolean last) throws Malformed, BadFileException {
    int start = source.peek();
    check.reset(source.data, source.at, source.limit);
    check.partial = source.partial;
    check.endsAtLine = source.endsAtLine;
    check.line = source.line;
    text = source;
    checked = trusted;
    endsText = last;
    room = selector.room();
    line = source.line;
    serial++;
    first = cells.used;
    cells.reserve(2 * columns.nodes.size());
    Arrays.fill(cells.bounds, first, first + 2 * columns.nodes.size(), 0);
    int usedBefore = used;
    source.wholeCharacters = true;
    try {
      for (int i = 0; i < copies.size(); i++) {
        copy.reset(selector.copied[i], 0, selector.copied[i].length - Bytes.SLACK);
        begin(copy);
        value(child(columns.root, copies.get(i).name()), Limits.MAX_JSON_DEPTH);
        store(0);
      }
      int from = source.at;
      begin(source);
      values(start);
      cells.rawStart[cells.rows] = used;
      cells.rawEnd[cells.rows] = used + source.at - from;
      store(from);
      if (last) {
        source.end();
      }
    } catch (Malformed e) {
      used = usedBefore;
      throw e;
    } finally {
      source.wholeCharacters = false;
    }
    int row = cells.rows++;
    cells.first[row] = first;
    cells.count[row] = columns.nodes.size();
    cells.line[row] = line;
    cells.index[row] = index++;
    cells.used = first + 2 * columns.nodes.size();
  }

  private void begin(JsonScanner source) {
    in = source;
    shift = used - source.at;
    rewriteCount = 0;
  }

  /** An object gives columns by key, an array by position, and anything else just one. */
  private void values(int start) throws Malformed, BadFileException {
    if (start == '{') {
      in.at++;
      var unused = members(columns.root, room - 1);
    } else if (start == '[') {
      in.at++;
      for (int i = 0; in.nextItem(']', i == 0); i++) {
        Node node =
            !columns.flattens() && i < columns.nodes.size()
                ? columns.nodes.get(i)
                : child(columns.root, Names.positional(i));
        value(node, room - 1);
      }
    } else if (start == 'n') {
      in.skip(0);
    } else {
      value(child(columns.root, "value"), room);
    }
  }

  /** Reads an object from just after its brace. False if it is empty. */
  private boolean members(Node parent, int levels) throws Malformed, BadFileException {
    JsonScanner in = this.in;
    Key before = null;
    for (Key key = parent.first; ; key = key.next) {
      Key last = key == null ? null : usualMembers(key);
      if (last != null) {
        before = last;
        key = last.next;
      }
      int from = in.at;
      if (key != null && key.standsAt(in.data, from, in.limit)) {
        in.at = from + key.length;
        in.line += key.lineFeeds;
      } else if (in.nextItem('}', before == null)) {
        key = lookUp(parent, before, from);
      } else {
        return before != null;
      }
      value(key.node, levels);
      before = key;
    }
  }

  /**
   * Takes members for as long as each has the expected key, a plain value, and a kind that its
   * column has had. Gives the key of the last, or null if it took none.
   */
  private @Nullable Key usualMembers(Key expected) {
    byte[] data = in.data;
    int limit = in.limit;
    int at = in.at;
    int lines = 0;
    Key last = null;
    for (Key key = expected; key != null && key.standsAt(data, at, limit); key = key.next) {
      int from = at + key.length;
      long word = Bytes.word(data, from);
      int kind = Node.SCALAR;
      int to;
      int end;
      if ((byte) word == '"') {
        to = JsonScanner.plainEnd(data, ++from, limit);
        end = data[to] == '"' ? to + 1 : limit;
      } else if (((byte) word >= '1' && (byte) word <= '9') || (short) word == ('.' << 8 | '0')) {
        to = Bytes.digitsEnd(data, from, limit);
        if (data[to] == '.' && data[to + 1] >= '0' && data[to + 1] <= '9') {
          kind = Node.FRACTION;
          to = Bytes.digitsEnd(data, to + 1, limit);
        }
        end = data[to] == '.' || (data[to] | 0x20) == 'e' ? limit : to;
      } else {
        kind = (byte) word == 'n' ? Node.NULL : kind;
        to = from + JsonScanner.wordLength(word);
        end = to == from ? limit : to;
      }
      Node node = key.node;
      if (end >= limit || node.row == serial || (node.kinds & kind) == 0) {
        break;
      }
      fill(node, kind, from, to);
      lines += key.lineFeeds;
      at = end;
      last = key;
    }
    in.at = at;
    in.line += lines;
    return last;
  }

  /** Passes a key that was not expected, and expects it next time. */
  private Key lookUp(Node parent, @Nullable Key before, int from)
      throws Malformed, BadFileException {
    var unused = in.peek();
    int start = in.at;
    int end = in.key();
    unused = in.peek();
    Key key = keys.find(parent, in.data, from, in.at);
    if (key == null) {
      Node node = child(parent, JsonText.decode(in, start + 1, end - 1));
      key = new Key(parent, node, in.data, from, in.at);
      if (!keys.add(key, in.data, from)) {
        return key;
      }
    }
    if (before == null) {
      parent.first = key;
    } else {
      before.next = key;
    }
    return key;
  }

  private Node child(Node parent, String key) throws Malformed, BadFileException {
    if (!parent.children.containsKey(key)) {
      checkRow();
    }
    return columns.child(parent, key, line);
  }

  private void value(Node node, int levels) throws Malformed, BadFileException {
    JsonScanner in = this.in;
    int start = in.peek();
    int from = in.at;
    if (start == '"') {
      boolean escaped = in.string();
      put(node, Node.SCALAR, from + 1, in.at - 1, escaped);
    } else if (start != '{' && start != '[') {
      int kind = in.bare() ? Node.FRACTION : start == 'n' ? Node.NULL : Node.SCALAR;
      put(node, kind, from, in.at, false);
    } else if (start == '{' && levels > 0 && columns.flattens()) {
      in.at++;
      if (!members(node, levels - 1)) {
        put(node, Node.EMPTY_OBJECT, from, in.at, true);
      }
    } else {
      in.sawSpace = false;
      in.skip(levels);
      put(node, Node.JSON, from, in.at, in.sawSpace);
    }
  }

  private void put(Node node, int kind, int from, int to, boolean rewrite)
      throws Malformed, BadFileException {
    if (node.row == serial || (node.kinds & kind) == 0) {
      node = note(node, kind, from, to);
    }
    fill(node, kind, from, to);
    if (rewrite && (node.kept & kind) != 0) {
      int bound = first + 2 * node.column;
      rewriteLater(kind == Node.SCALAR ? bound : ~bound);
    }
  }

  private void fill(Node node, int kind, int from, int to) {
    node.row = serial;
    if ((node.kept & kind) != 0) {
      // Both bounds of an empty string become -1, which is Cells.QUOTED_EMPTY.
      int empty = (to - from - 1) >> 31;
      int bound = first + 2 * node.column;
      cells.bounds[bound] = (from + shift) | empty;
      cells.bounds[bound + 1] = (to + shift) | empty;
    }
  }

  private void rewriteLater(int bound) {
    if (rewriteCount == rewrites.length) {
      rewrites = Arrays.copyOf(rewrites, 2 * rewriteCount);
    }
    rewrites[rewriteCount++] = bound;
  }

  /** Deals with a repeated key or a new kind of value, and gives the node that takes it. */
  private Node note(Node node, int kind, int from, int to) throws Malformed, BadFileException {
    if (columns.isNowhere(node)) {
      return node;
    }
    checkRow();
    while (node.row == serial) {
      node = node.twin();
    }
    if (columns.learning && node.column < 0) {
      columns.allot(node, line);
      int end = first + 2 * columns.nodes.size();
      cells.reserve(end - cells.used);
      Arrays.fill(cells.bounds, end - 2, end, 0);
    }
    if (columns.learning && (kind & ~node.kinds & (Node.JSON | Node.EMPTY_OBJECT)) != 0) {
      String start = Bytes.string(in.data, from, Math.min(to, from + SIGHTING_BYTES));
      sightings.add(new Sighting(node, line, start.replaceAll("\\s+|\uFFFD$", " ")));
    }
    node.kinds |= kind;
    node.kept = columns.kept(node);
    return node;
  }

  private void checkRow() throws Malformed {
    if (!checked) {
      checked = true;
      try {
        check.skip(room);
        if (endsText) {
          check.end();
        }
      } catch (Malformed e) {
        text.at = check.at;
        text.line = check.line;
        throw e;
      }
    }
  }

  /** Copies the text that was just read, and rewrites the cells that need it. */
  private void store(int from) {
    reserve(in.at - from);
    System.arraycopy(in.data, from, cells.data, used, in.at - from);
    used += in.at - from;
    if (rewriteCount > 0) {
      rewrite();
    }
  }

  private void rewrite() {
    for (int i = 0; i < rewriteCount; i++) {
      boolean string = rewrites[i] >= 0;
      int bound = string ? rewrites[i] : ~rewrites[i];
      int start = cells.bounds[bound] - shift;
      int end = cells.bounds[bound + 1] - shift;
      reserve(end - start);
      int at = used;
      used =
          string
              ? JsonText.unescape(in, start, end, cells.data, at)
              : JsonText.compact(in.data, start, end, cells.data, at);
      sawNul |= Bytes.indexOf(cells.data, at, used, (byte) 0) < used;
      cells.bounds[bound] = at;
      cells.bounds[bound + 1] = used;
    }
  }

  private void reserve(int bytes) {
    if (used + bytes + Bytes.SLACK > cells.data.length) {
      cells.data = Arrays.copyOf(cells.data, used + bytes + Math.min(used, 8 << 20) + Bytes.SLACK);
    }
  }
}
