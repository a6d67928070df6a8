package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The servers and the network fail under a live worker, which must carry on by itself. */
class OutageTest {
    private Site site;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.SHARED);
    }

    @AfterEach
    void close() {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void aCommitWhoseAnswerIsLostIsNotRepeated() throws Exception {
        try (Relay relay = Relay.to(site.warehouse)) {
            site.warehouseUrl = relay.urlOf(site.warehouse);
            Victim worker = site.hold(Boundary.BEFORE_COMMIT, () -> site.send("unanswered"));
            relay.loseNextAnswer();
            site.hold(Boundary.WAITING_OUT_AN_OUTAGE, worker::release);
            assertThat(relay.isStillToLose()).isFalse();
            assertThat(site.rowsOf("unanswered")).isEqualTo(Site.ROWS);

            worker.release();
            site.assertEachLoadedOnce();
        }
    }

    @Test
    void aRestartOfTheDatabaseMidLoadOnlyDelaysMessagesAndDrops() throws Exception {
        Victim worker = site.hold(Boundary.MID_COPY, () -> site.send("interrupted"));
        site.servers.postgres().stop();
        try {
            site.hold(Boundary.WAITING_OUT_AN_OUTAGE, worker::release);
            site.send("queued");
            site.drop("dropped", 10);
            Patience.waitFor("the drop to be claimed")
                    .until(() -> !site.dropped("claimed").isEmpty());
        } finally {
            site.servers.postgres().start();
        }
        assertThat(site.rowsOf("interrupted")).isZero();

        worker.release();
        site.assertEachLoadedOnce();
    }

    @Test
    void aBrokerKilledMidLoadLosesNothingAndItsRedeliveryLoadsNothing() throws Exception {
        Victim worker = site.hold(Boundary.MID_COPY, () -> {
            site.send(site.ordered, site.asBody("interrupted", Site.ROWS));
            site.send("queued");
        });
        site.servers.broker().kill();
        try {
            site.drop("dropped", 10);
            worker.release();
            Patience.waitFor("the load to end with no broker").until(() -> site.runs("succeeded") == 1);
        } finally {
            site.servers.broker().start();
        }
        site.assertEachLoadedOnce();
    }

    @Test
    void aWorkerMovesAlongAListOfTlsAddresses() throws Exception {
        BrokerProcess broker = site.servers.broker();
        try (Relay first = Relay.toBroker(broker.tlsPort());
                Relay second = Relay.toBroker(broker.tlsPort())) {
            site.brokerUrl = "(tcp://%s,tcp://%s)?ha=true&sslEnabled=true&trustStorePath=%s&trustStorePassword=%s"
                    .formatted(first.address(), second.address(), broker.trustStore(), BrokerProcess.STORE_PASSWORD);
            first.refuse(true);
            Victim worker = site.hold(Boundary.MID_COPY, () -> site.send("before"));

            first.refuse(false);
            second.refuse(true);
            second.cut();
            worker.release();
            site.send("after");
            site.drop("dropped", 10);
            site.assertEachLoadedOnce();
        }
    }

    @Test
    void sigtermLetsTheRunningLoadFinishAndLeavesTheNextQueued() throws Exception {
        Victim worker = site.hold(Boundary.MID_COPY, () -> site.send("running"));
        worker.signal("TERM");
        Patience.waitFor("the worker to stop taking messages").until(() -> site.consumersOf(site.parallel) == 0);
        site.send(site.ordered, new OutgoingMessage(Map.of(), null, null));
        worker.release();

        assertThat(worker.awaitExit()).as(site::logs).isZero();
        assertThat(site.ledger.compareWith(site.warehouse)).isEqualTo(Ledger.Difference.NONE);
        assertThat(site.catalog.column("select status from pumphouse_runs")).containsExactly("succeeded");
        assertThat(site.queued()).isOne();
    }
}
