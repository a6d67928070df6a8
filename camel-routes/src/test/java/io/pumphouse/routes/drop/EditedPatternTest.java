package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditedPatternTest {
    private static final String BEFORE = "pattern: '{department}/*.csv', ready: rename";

    @Test
    void aWaitingFileLoadsWithTheValuesThatItWasClaimedWith(@TempDir Path home) throws Exception {
        try (DropFolder folder = new DropFolder(home, BEFORE)) {
            folder.put("hr/a.csv", "one");
            folder.pollAfter(1);

            edit(folder);
            folder.run();

            assertThat(folder.host.loaded).containsExactly("one");
            assertThat(folder.host.properties.get(0)).containsEntry("department", "hr");
            assertThat(folder.files()).containsExactly("done/hr/a.csv");
        }
    }

    @Test
    void aClaimThatWasNeverPostedAndMatchesNoMoreFailsWithAReport(@TempDir Path home) throws Exception {
        try (DropFolder folder = new DropFolder(home, BEFORE)) {
            folder.put("hr/a.csv", "one");
            folder.host.isBrokerDown = true;
            assertThatThrownBy(() -> folder.pollAfter(1)).hasMessageContaining("broker");
            folder.host.isBrokerDown = false;

            edit(folder);
            folder.run();

            assertThat(folder.host.loaded).isEmpty();
            assertThat(folder.report()).contains("the pattern has changed to new/{department}.csv");
        }
    }

    private static void edit(DropFolder folder) {
        folder.feed = folder.triggers
                .prepare("pattern: 'new/{department}.csv', ready: rename")
                .feed(folder.host, folder);
    }
}
