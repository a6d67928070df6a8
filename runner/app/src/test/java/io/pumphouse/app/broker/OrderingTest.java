package io.pumphouse.app.broker;

import static io.pumphouse.app.broker.RecordingInbox.DONE;
import static io.pumphouse.app.broker.RecordingInbox.WAIT_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.routes.QueueRoutes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OrderingTest extends SharedBroker {
    @Test
    void aMessageThatWaitsStaysFirstAndItsFileCanBeFetchedAgain() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        RecordingInbox inbox = new RecordingInbox(delivery -> switch (attempts.incrementAndGet()) {
            case 1 -> throw new IllegalStateException("expected by the test");
            case 2 -> new Verdict.Wait(Duration.ofMillis(1));
            default -> DONE;
        });
        byte[] file = Upstream.randomBytes(300_000);
        upstream.send(Upstream.Protocol.CORE, queue, file, Map.of("fileName", "a.csv"));
        upstream.texts(queue, "second");
        routes.listen(queue, 1, inbox);

        for (int attempt = 0; attempt < 3; attempt++) {
            assertThat(inbox.nextArrival().file()).isEqualTo(file);
        }
        assertThat(inbox.nextText()).isEqualTo("second");
    }

    @Test
    void aSecondWorkerStandsByAndTakesOverInOrder() throws Exception {
        RecordingInbox first = listen(WAIT_LONG);
        upstream.texts(queue, "1", "2", "3");
        assertThat(first.nextText()).isEqualTo("1");
        RecordingInbox second = new RecordingInbox(DONE);
        try (QueueRoutes standby = new QueueRoutes(upstream.address())) {
            standby.listen(queue, 1, second);
            upstream.texts(queue, "4");
            assertThat(second.isEmpty()).isTrue();

            routes.stopListening(queue);
            for (String expected : List.of("1", "2", "3", "4")) {
                assertThat(second.nextText()).isEqualTo(expected);
            }
        }
    }

    @Test
    void busyConsumersHoldNothingBackFromAnotherWorker() throws Exception {
        RecordingInbox busy = new RecordingInbox(WAIT_LONG);
        upstream.texts(queue, "1", "2", "3", "4", "5");
        routes.listen(queue, 2, busy);
        assertThat(List.of(busy.nextText(), busy.nextText())).containsExactlyInAnyOrder("1", "2");
        RecordingInbox free = new RecordingInbox(DONE);
        try (QueueRoutes other = new QueueRoutes(upstream.address())) {
            other.listen(queue, 2, free);

            assertThat(List.of(free.nextText(), free.nextText(), free.nextText()))
                    .containsExactlyInAnyOrder("3", "4", "5");
        }
    }

    @Test
    void raisingTheConcurrencyLetsGroupsRunSideBySideEachInOrder() throws Exception {
        listen(DONE);
        routes.stopListening(queue);
        RecordingInbox inbox =
                new RecordingInbox(delivery -> delivery.body().equals(new Delivery.JsonBody("a1")) ? WAIT_LONG : DONE);
        routes.listen(queue, 3, inbox);
        for (String text : List.of("a1", "b1", "b2", "b3", "a2")) {
            upstream.send(Upstream.Protocol.CORE, queue, text, Map.of("JMSXGroupID", text.substring(0, 1)));
        }

        assertThat(List.of(inbox.nextText(), inbox.nextText(), inbox.nextText(), inbox.nextText()))
                .contains("a1")
                .containsSubsequence("b1", "b2", "b3");
        routes.stopListening(queue);
        assertThat(inbox.isEmpty()).isTrue();
    }

    @Test
    void closingLetsARunningDeliveryFinishAndCommit() throws Exception {
        CompletableFuture<Verdict> outcome = new CompletableFuture<>();
        RecordingInbox slow = new RecordingInbox(delivery -> outcome.join());
        QueueRoutes worker = new QueueRoutes(broker.address());
        worker.listen(queue, 1, slow);
        upstream.texts(queue, "1", "2");
        assertThat(slow.nextText()).isEqualTo("1");

        Thread closing = new Thread(worker::close);
        closing.start();
        await().until(() -> closing.getState() == Thread.State.WAITING);
        outcome.complete(DONE);
        closing.join();

        assertThat(slow.isEmpty()).isTrue();
        assertThat(listen(DONE).nextText()).isEqualTo("2");
    }
}
