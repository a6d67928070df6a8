package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two workers on one broker and catalog, with time-outs of seconds. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TwoWorkersTest {
    private static final Duration BROKER_TIMEOUT = Duration.ofSeconds(3);

    private Site site;
    private Relay toBroker;

    @BeforeAll
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.SHARED);
        toBroker = Relay.toBroker(site.servers.broker().port());
        site.brokerUrl = "tcp://" + toBroker.address() + "?connectionTTL=" + BROKER_TIMEOUT.toMillis()
                + "&clientFailureCheckPeriod=1000";
        site.timeout = "5s";
    }

    @BeforeEach
    void startTwo() throws Exception {
        site.workers(2);
    }

    @AfterAll
    void close() throws IOException {
        if (site != null) {
            site.close();
        }
        if (toBroker != null) {
            toBroker.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE_RECEIPT", "MID_COPY", "BEFORE_COMMIT", "AFTER_COMMIT"})
    void aPausedWorkerThatWakesAfterAnotherDidItsLoadAddsNothing(Boundary boundary) throws Exception {
        Victim paused = site.hold(boundary, () -> site.send(boundary.name()));
        paused.signal("STOP");
        try {
            site.assertEachLoadedOnce();
        } finally {
            paused.signal("CONT");
            paused.release();
        }

        // It exits only once it has done all that it was going to do with the message.
        paused.signal("TERM");
        assertThat(paused.awaitExit()).as(site::logs).isZero();
        site.assertEachLoadedOnce();
    }

    @Test
    void aLoadThatOutlivesTheBrokersTimeOutLoadsOnce() throws Exception {
        Victim slow = site.hold(Boundary.BEFORE_COMMIT, () -> site.send("slow"));
        Patience.waitFor("the time-out to pass twice")
                .during(BROKER_TIMEOUT.multipliedBy(2))
                .until(() -> site.rowsOf("slow") == 0);
        slow.release();
        site.assertEachLoadedOnce();
    }

    @Test
    void aLoadWhoseBrokerConnectionBreaksLoadsOnce() throws Exception {
        Victim cutOff = site.hold(Boundary.BEFORE_COMMIT, () -> site.send("cut-off"));
        toBroker.cut();
        Patience.waitFor("the message to be delivered again")
                .until(() -> site.sessions("wait_event_type = 'Lock'") > 0 || site.rowsOf("cut-off") > 0);
        cutOff.release();
        site.assertEachLoadedOnce();
    }

    @Test
    void arrivalOrderHoldsThroughTheDeathOfTheWorkerInCharge() throws Exception {
        List<String> loads =
                IntStream.range(0, 20).mapToObj(index -> "order" + index).toList();
        // A large load is followed by a small one, which would overtake it if it could.
        Consumer<String> send =
                load -> site.send(site.ordered, site.byPath(load, loads.indexOf(load) % 2 == 0 ? 2000 : 1));
        site.hold(Boundary.BEFORE_COMMIT, () -> loads.forEach(send)).kill();
        site.assertEachLoadedOnce();
        assertThat(site.warehouse.column("select load from finished where load like 'order%' order by position"))
                .isEqualTo(loads);
    }

    @Test
    void withConcurrencyBothWorkersGetTheirFill() throws Exception {
        try (Connection gate = site.warehouse.connect();
                Statement statement = gate.createStatement()) {
            statement.execute("begin; lock table loaded");
            IntStream.range(0, 10).forEach(index -> site.send(site.parallel, site.byPath("wide" + index, 10)));
            Patience.waitFor("two loads on each worker").until(() -> site.sessions("wait_event_type = 'Lock'") == 4);
        }
        site.assertEachLoadedOnce();
    }
}
