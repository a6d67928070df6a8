package io.pumphouse.app.broker;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Inbox;
import io.pumphouse.api.delivery.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps what it is given, files included, and answers as it is told. */
final class RecordingInbox implements Inbox {
    static final Verdict DONE = new Verdict.Acknowledge("{\"status\":\"succeeded\"}");
    static final Verdict FAILED = new Verdict.Reject("{\"status\":\"failed\"}", "run-7", ErrorCode.BAD_VALUE, "row 2");
    static final Verdict WAIT_LONG = new Verdict.Wait(Duration.ofHours(1));

    record Arrival(Delivery delivery, byte[] file) {}

    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private volatile Inbox answer;

    RecordingInbox(Verdict verdict) {
        answer(verdict);
    }

    RecordingInbox(Inbox answer) {
        this.answer = answer;
    }

    void answer(Verdict verdict) {
        answer = delivery -> verdict;
    }

    @Override
    public Verdict deliver(Delivery delivery) {
        Inbox current = answer;
        arrivals.add(new Arrival(delivery, delivery.body() instanceof Delivery.FileBody file ? fetch(file) : null));
        return current.deliver(delivery);
    }

    private static byte[] fetch(Delivery.FileBody body) {
        try {
            Path file = Files.createTempFile("delivered", null);
            body.content().saveTo(file);
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Arrival nextArrival() throws InterruptedException {
        return requireNonNull(arrivals.poll(30, SECONDS), "nothing was delivered");
    }

    Delivery next() throws InterruptedException {
        return nextArrival().delivery();
    }

    String nextText() throws InterruptedException {
        return ((Delivery.JsonBody) next().body()).text();
    }

    boolean isEmpty() {
        return arrivals.isEmpty();
    }
}
