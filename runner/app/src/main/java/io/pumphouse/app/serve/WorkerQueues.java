package io.pumphouse.app.serve;

import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.console.operate.Queues;
import io.pumphouse.routes.QueueInspector;
import java.util.List;

/** The broker's queues and this worker's triggers, for the console. */
record WorkerQueues(Triggers triggers, QueueInspector broker, Pauses pauses, FailedMessages failures)
        implements Queues {
    @Override
    public Standing standing(String packageName, Trigger trigger) {
        String queue = trigger.queue();
        return new Standing(
                queue,
                packageName,
                trigger.kind(),
                trigger.describe(),
                broker.depth(queue),
                broker.oldestWaiting(queue).orElse(null),
                trigger.nextDue().orElse(null),
                broker.failedCount(queue),
                pauses.of(queue).orElse(null));
    }

    @Override
    public void pause(String queue, String user) {
        pauses.add(queue, user);
        triggers.refresh();
    }

    @Override
    public void resume(String queue) {
        pauses.remove(queue);
        triggers.refresh();
    }

    @Override
    public List<FailedMessage> failed(String queue, int limit) {
        return failures.list(queue, limit);
    }

    @Override
    public void replay(String queue, String run, boolean force) {
        failures.replay(queue, run, force);
    }

    @Override
    public void removeFailed(String queue, String run) {
        failures.remove(queue, run);
    }
}
