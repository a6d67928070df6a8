package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.routes.ftp.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MemoFileTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @EnumSource
    void aTableWaitsForItsMemoFileAndIsClaimedWithIt(TestServer.Protocol protocol) throws Exception {
        try (DropFolder drops = new DropFolder(protocol, home, "pattern: '*', ready: rename")) {
            drops.put("stock.dbf", table('M'));
            drops.runAfter(30);
            assertThat(drops.host.outcomes).isEmpty();

            drops.put("STOCK.DBT", memos("late"));
            drops.runAfter(30);
            assertThat(drops.host.outcomes).hasSize(1);
            assertThat(delivered()).isEqualTo("late");
            assertThat(drops.files()).containsExactly("done/STOCK.DBT", "done/stock.dbf");
            assertThat(drops.warnings()).isEmpty();
        }
    }

    @Test
    void aTableWhoseMemoFileNeverComesFailsWithItsName() throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.dbf', ready: rename")) {
            drops.put("stock.dbf", table('M'));
            drops.run();
            drops.runAfter(61);

            assertThatThrownBy(this::delivered).hasMessageContaining("stock.dbt is missing");
        }
    }

    @Test
    void aTableWithNoMemosDoesNotWait() throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.dbf', ready: rename")) {
            drops.put("stock.dbf", table('N'));
            drops.run();

            assertThat(delivered()).isEqualTo("1");
        }
    }

    @Test
    void aMemoFileThatWasLeftOverGivesWayToTheTablesOwn() throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.dbf', ready: rename")) {
            drops.put("stock.dbt", memos("old"), "2020-01-01");
            drops.put("stock.dbf", table('M'));
            drops.run();
            drops.put("stock.dbt", memos("new"));
            drops.run();

            assertThat(delivered()).isEqualTo("new");
        }
    }

    @Test
    void aNewMemoFileIsNewContentOfATableThatStays() throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.dbf', ready: rename, move: false")) {
            drops.put("stock.dbf", table('M'));
            drops.put("stock.dbt", memos("first"));
            drops.run();
            drops.runAfter(200);
            drops.put("stock.dbt", memos("second"));
            drops.run();

            assertThat(drops.host.loaded).hasSize(2);
            assertThat(delivered()).isEqualTo("second");
        }
    }

    private String delivered() {
        LocalFile file = new LocalFile(home.resolve("spool"), "stock.dbf");
        try (RowReader reader = Formats.installed().toRead(file, null).read(file, ReadOptions.of(null, null))) {
            return reader.next(rejected -> {}).vector(0).text(0);
        }
    }

    /** A dBase III table of one field of this type, whose one record holds a 1. */
    private static String table(char type) {
        return "\3\1\1\1\1\0\0\0A\0\13\0" + "\0".repeat(20) + "NOTE" + "\0".repeat(7) + type + "\0\0\0\0\12"
                + "\0".repeat(15) + "\r" + " ".repeat(10) + "1\32";
    }

    private static String memos(String first) {
        return "\0".repeat(512) + first + "\32";
    }
}
