package dev.sheaf.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A property test. It is given {@link Dice}, once for each seed, and is named after the seed. Set
 * {@code -Dseeds=N} for more of them, or {@code -Dseed=N} for one.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}")
@MethodSource("dev.sheaf.testing.Dice#all")
public @interface Seeded {}
