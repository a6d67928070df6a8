package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.WorkerProcess;
import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two workers, a seeded mix of messages and drops, and SIGKILL whenever the dice say so and the victim is at work. The
 * seed fixes the loads and the choices, though not the instant within a load.
 */
class RandomKillsTest {
    private static final int LOADS = Integer.getInteger("crash.loads", 200);
    private static final int KILLS = Integer.getInteger("crash.kills", 5);
    private static final long SEED = Long.getLong("crash.seed", 1);
    private static final int ROUND = LOADS / KILLS;

    /** The history forgets a death once its run has ended. */
    private static final String COUNT_RESUMED = """
            create table resumed (run text);
            create function note_resumed() returns trigger language plpgsql
              as 'begin insert into resumed values (new.id); return null; end';
            create trigger note_resumed after update on pumphouse_runs
              for each row when (new.lonely_deaths > old.lonely_deaths) execute function note_resumed()""";

    private final Random random = new Random(SEED);
    private final WorkerProcess[] workers = new WorkerProcess[2];
    private final List<String> drops = new ArrayList<>();
    private Site site;
    private int resent;

    @Test
    void noRowIsLostOrDoubled(@TempDir Path folder) throws Exception {
        long start = System.nanoTime();
        try (Site opened = new Site(folder, Site.Layout.SHARED);
                Connection connection = opened.warehouse.connect();
                Statement watch = connection.createStatement()) {
            site = opened;
            launch(0);
            launch(1);
            site.catalog.execute(COUNT_RESUMED);
            for (int kill = 1; kill <= KILLS; kill++) {
                sendUpTo((int) ((long) LOADS * kill / KILLS), watch);
                killAtWork(random.nextInt(workers.length), watch);
            }
            site.awaitRest();
            int setAside = retrySetAside();

            System.out.printf(
                    "seed %d: %d loads (%d drops, %d sent twice), %d rows, %d kills, %d resumptions, %d set aside, %d s: %s%n",
                    SEED,
                    site.ledger.loads().size(),
                    drops.size(),
                    resent,
                    site.ledger.rows(),
                    KILLS,
                    Site.count(site.catalog, "resumed"),
                    setAside,
                    Duration.ofNanos(System.nanoTime() - start).toSeconds(),
                    site.ledger.compareWith(site.warehouse));
            site.assertEachLoadedOnce();
            assertThat(site.dropped("done").stream().sorted().toList())
                    .isEqualTo(drops.stream().sorted().toList());
        }
    }

    private void launch(int worker) throws IOException {
        site.warehouseUrl = site.warehouse.url() + "?ApplicationName=worker" + worker;
        workers[worker] = site.launch().awaitReady();
    }

    /** The table is locked meanwhile, or the workers would keep up with the sender and have little in hand to lose. */
    private void sendUpTo(int loads, Statement watch) throws SQLException {
        watch.execute("begin; lock table loaded");
        while (site.ledger.loads().size() < loads) {
            sendOne();
        }
        watch.execute("commit");
    }

    private void sendOne() {
        String load = "load" + site.ledger.loads().size();
        int lines = 1 + random.nextInt(random.nextInt(50) == 0 ? Site.ROWS : 100);
        if (random.nextInt(4) == 0) {
            site.drop(load, lines);
            drops.add(load + ".csv");
            return;
        }
        String queue = random.nextInt(3) == 0 ? site.ordered : site.parallel;
        OutgoingMessage message = random.nextBoolean() ? site.byPath(load, lines) : site.asBody(load, lines);
        if (random.nextBoolean()) {
            message = new OutgoingMessage(message.parameters(), message.file(), null, load, Map.of());
            if (random.nextInt(10) == 0) {
                site.send(queue, message);
                resent++;
            }
        }
        site.send(queue, message);
    }

    /** Lets some loads finish, and then waits to see the victim in a transaction. */
    private void killAtWork(int victim, Statement watch) throws Exception {
        int finished = site.ledger.loads().size() - ROUND + random.nextInt(1 + ROUND / 3);
        String atWork = """
                select from pg_stat_activity
                where datname = current_database() and application_name = 'worker%d' and xact_start is not null
                  and (select count(*) from finished) >= %d""".formatted(victim, finished);
        long giveUp = System.nanoTime() + Patience.LIMIT.toNanos();
        for (int look = 1; !watch.executeQuery(atWork).next(); look++) {
            assertThat(System.nanoTime()).as(site::logs).isLessThan(giveUp);
            Thread.sleep(2);
            if (look % 200 == 0) {
                // In case the work has run out, some is sent ahead of its round.
                sendOne();
            }
        }
        workers[victim].close();
        launch(victim);
    }

    /** Chance can kill a worker three times over one run. Such a run fails in sight, and a drop of it in failed/. */
    private int retrySetAside() {
        List<String> runs = site.catalog.column("select id from pumphouse_runs where error_code = 'SET_ASIDE'");
        for (String run : runs) {
            assertThat(site.project.run("retry", run).exit()).isZero();
        }
        drops.removeAll(site.dropped("failed"));
        return runs.size();
    }
}
