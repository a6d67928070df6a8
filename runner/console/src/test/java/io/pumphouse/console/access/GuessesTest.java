package io.pumphouse.console.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private Instant now = Instant.EPOCH;
    private final Guesses guesses = new Guesses(() -> now);

    private Optional<String> right(String name, String address) {
        return guesses.attempt(name, address, () -> Optional.of(name));
    }

    private void wrong(String name, int times) {
        for (int i = 0; i < times; i++) {
            guesses.attempt(name, "here", Optional::empty);
        }
    }

    @Test
    void eachMissAfterTheFifthDoublesTheWaitAtThatAddressOnly() {
        wrong("admin", 5);
        assertThatThrownBy(() -> right("admin", "here")).hasMessageEndingWith("in 2 s");
        assertThat(right("admin", "there")).isPresent();
        assertThat(right("other", "here")).isPresent();

        now = now.plusSeconds(2);
        wrong("admin", 1);
        assertThatThrownBy(() -> right("admin", "here")).hasMessageEndingWith("in 4 s");
        now = now.plusSeconds(4);
        assertThat(right("admin", "here")).isPresent();
        wrong("admin", 4);
        assertThat(right("admin", "here")).isPresent();
    }

    @Test
    void tryingManyNamesIsSlowedTooEvenWithGoodLoginsBetween() {
        for (int i = 0; i < 30; i++) {
            assertThat(right("own", "here")).isPresent();
            wrong("name" + i, 1);
        }
        assertThatThrownBy(() -> wrong("next", 1)).hasMessageContaining("too many passwords");
    }
}
