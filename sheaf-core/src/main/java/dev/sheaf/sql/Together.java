package dev.sheaf.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Runs one piece of work on several threads, the caller's among them, and throws the first failure.
 */
public final class Together {
  public interface Work {
    /** The caller's thread is number 0. Work should stop soon once it is abandoned. */
    void run(int thread, BooleanSupplier abandoned) throws SQLException;
  }

  private Together() {}

  public static void run(int threads, Work work) throws SQLException {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      int thread = i;
      others.add(
          CompletableFuture.runAsync(
              () -> attempt(work, thread, failure),
              task -> Thread.ofPlatform().name("sheaf-copy").daemon().start(task)));
    }
    attempt(work, 0, failure);
    others.forEach(CompletableFuture::join);
    if (failure.get() instanceof SQLException e) {
      throw e;
    } else if (failure.get() instanceof RuntimeException e) {
      throw e;
    } else if (failure.get() instanceof Error e) {
      throw e;
    }
  }

  private static void attempt(Work work, int thread, AtomicReference<Throwable> failure) {
    try {
      work.run(thread, () -> failure.get() != null);
    } catch (SQLException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
  }
}
