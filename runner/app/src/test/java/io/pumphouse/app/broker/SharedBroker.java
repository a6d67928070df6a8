package io.pumphouse.app.broker;

import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.routes.QueueRoutes;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One embedded broker and one worker for a whole class, with a new queue for each test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedBroker {
    EmbeddedBroker broker;
    QueueRoutes routes;
    Upstream upstream;
    String queue;
    private int queues;

    @BeforeAll
    void startBroker(@TempDir Path folder) {
        broker = Upstream.startBroker(folder, 0);
        routes = new QueueRoutes(broker.address());
        upstream = new Upstream(broker.port());
    }

    @BeforeEach
    void nameQueue() {
        queue = "loads." + ++queues;
    }

    @AfterAll
    void stopBroker() {
        routes.close();
        broker.close();
    }

    RecordingInbox listen(Verdict verdict) {
        RecordingInbox inbox = new RecordingInbox(verdict);
        routes.listen(queue, 1, inbox);
        return inbox;
    }
}
