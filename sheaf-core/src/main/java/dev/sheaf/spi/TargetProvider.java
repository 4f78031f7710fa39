package dev.sheaf.spi;

import java.util.Optional;

/** A kind of target. Found through {@link java.util.ServiceLoader}. */
public interface TargetProvider {
  /** The target at an address, if it is of this kind. Touches nothing yet. */
  Optional<Target> target(String address);

  /** An example address, for messages. */
  String example();
}
