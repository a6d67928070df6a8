package io.pumphouse.worker;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Inbox;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.engine.run.Rounds;
import io.pumphouse.engine.run.Runner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the messages of {@link Rounds#QUEUE}. A round that fails is its own run's to report. */
public final class RoundInbox implements Inbox {
    /** How many rounds each worker takes at once. */
    public static final int CONCURRENCY = 4;

    private static final Logger LOG = LoggerFactory.getLogger(RoundInbox.class);

    private final Rounds rounds;
    private final BackOff backOff = new BackOff();

    public RoundInbox(Runner runner) {
        this.rounds = new Rounds(runner);
    }

    @Override
    public Verdict deliver(Delivery delivery) {
        try {
            if (rounds.take(delivery.properties().getOrDefault(Rounds.RUN, ""), delivery.identity())) {
                backOff.reset();
                return new Verdict.Acknowledge("{}");
            }
        } catch (RuntimeException e) {
            LOG.warn("a round waits: {}", PumphouseException.of(e).getMessage());
        }
        return new Verdict.Wait(backOff.next());
    }
}
