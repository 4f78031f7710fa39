package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.spi.Reject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Collects a run's rejects from all threads, on disk, and keeps the first few at hand. */
final class RejectLog implements Iterable<Reject>, AutoCloseable {
  private static final int SHOWN = 5;

  /** The first rejected rows, by source and line. */
  final List<Reject> first = new ArrayList<>();

  /** The first rows that are not data but hold numbers, which the user may want to check. */
  final List<Reject> firstWithNumbers = new ArrayList<>();

  long notData;
  long withNumbers;

  private final boolean storesNul;
  private @Nullable Spool spool;
  private long count;

  RejectLog(boolean storesNul) {
    this.storesNul = storesNul;
  }

  synchronized void add(Reject reject) {
    spool = spool == null ? new Spool() : spool;
    String raw = storesNul ? reject.raw() : reject.raw().replace("\0", "\\0");
    spool.write(List.of(reject.source(), Long.toString(reject.line()), reject.reason(), raw));
    count++;
    if (reject.isData()) {
      keep(first, reject);
    } else {
      notData++;
      if (raw.chars().anyMatch(Character::isDigit)) {
        withNumbers++;
        keep(firstWithNumbers, reject);
      }
    }
  }

  private static void keep(List<Reject> few, Reject reject) {
    few.add(reject);
    few.sort(Comparator.comparing(Reject::source).thenComparingLong(Reject::line));
    if (few.size() > SHOWN) {
      few.removeLast();
    }
  }

  @Override
  public Iterator<Reject> iterator() {
    if (spool == null) {
      return List.<Reject>of().iterator();
    }
    spool.position();
    Spool.Reader reader = spool.read(0);
    return LongStream.range(0, count)
        .mapToObj(i -> reader.next())
        .map(
            row ->
                new Reject(
                    requireNonNull(row.get(0)),
                    Long.parseLong(requireNonNull(row.get(1))),
                    requireNonNull(row.get(2)),
                    requireNonNull(row.get(3))))
        .iterator();
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
    }
  }
}
