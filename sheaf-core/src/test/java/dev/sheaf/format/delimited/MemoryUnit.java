package dev.sheaf.format.delimited;

import dev.sheaf.spi.Unit;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Instant;

/** A file that is only an array. */
public final class MemoryUnit implements Unit {
  private static final long serialVersionUID = 1;

  private final byte[] content;

  public MemoryUnit(byte[] content) {
    this.content = content;
  }

  @Override
  public String location() {
    return name();
  }

  @Override
  public String name() {
    return "memory.csv";
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public long size() {
    return content.length;
  }

  @Override
  public Instant modified() {
    return Instant.EPOCH;
  }

  @Override
  public boolean isSeekable() {
    return true;
  }

  @Override
  public InputStream open(long offset) {
    return new ByteArrayInputStream(content, (int) offset, content.length - (int) offset);
  }

  @Override
  public boolean isCurrent() {
    return true;
  }
}
