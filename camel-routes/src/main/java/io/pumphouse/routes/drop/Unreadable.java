package io.pumphouse.routes.drop;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Inbox;
import io.pumphouse.api.delivery.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A worker waits for content that it cannot fetch. One file that may never be read must not stop the queue. */
final class Unreadable {
    private Unreadable() {}

    /** Delivers {@code content} or, if reading it is refused, that refusal. */
    static Verdict guard(
            Inbox inbox, Delivery message, Function<Delivery.Content, Delivery> delivery, Delivery.Content content) {
        List<String> refusals = new ArrayList<>();
        Verdict verdict = inbox.deliver(delivery.apply(target -> {
            try {
                content.saveTo(target);
            } catch (PumphouseException e) {
                if (e.code() == ErrorCode.UNREADABLE_FILE || e.code() == ErrorCode.PATH_OUTSIDE_FOLDER) {
                    refusals.add(e.problem());
                }
                throw e;
            }
        }));
        return refusals.isEmpty() ? verdict : inbox.deliver(Drop.refusal(message, refusals.get(0)));
    }
}
