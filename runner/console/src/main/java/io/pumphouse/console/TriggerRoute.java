package io.pumphouse.console;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Durations;
import io.pumphouse.engine.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/triggers/{name}}: turns a request into a message on the trigger's queue. */
final class TriggerRoute implements Handler {
    static final int MOST_AT_ONCE = 64;

    private static final Duration USUAL_WAIT = Duration.ofMinutes(5);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int LONGEST_KEY = 255;

    private final Site site;
    private final long largestFile;
    private final Semaphore places = new Semaphore(MOST_AT_ONCE);

    TriggerRoute(Site site, long largestFile) {
        this.site = site;
        this.largestFile = largestFile;
    }

    @Override
    public void handle(Context context) throws IOException {
        String name = context.pathParam("name");
        HttpTrigger.Prepared trigger = site.trigger(name)
                .orElseThrow(() -> new HttpProblem(
                        404,
                        "UNKNOWN_TRIGGER",
                        "there is no HTTP trigger " + RowErrors.quote(name)
                                + "; check the name, or add 'http: {}' to the package's triggers"));
        if (!places.tryAcquire()) {
            throw HttpProblem.unavailable(MOST_AT_ONCE + " requests are already under way; try again shortly");
        }
        try (Submission submission = new Submission(site::newSpoolFile, largestFile)) {
            submit(context, trigger, submission);
        } finally {
            places.release();
        }
    }

    private void submit(Context context, HttpTrigger.Prepared trigger, Submission submission) throws IOException {
        String loadKey = loadKey(context.header("Idempotency-Key"));
        Map<String, String> query = RequestReader.query(context);
        Optional<Duration> patience = patience(query.remove("wait"));
        String fileName = query.remove(Delivery.FILE_NAME);
        query.forEach(submission::set);
        RequestReader.readBody(context, fileName, submission);
        Site.Message message = submission.finish(trigger.parameters(), loadKey);

        Optional<String> summary = Optional.empty();
        if (patience.isPresent()) {
            summary = site.postAndWait(trigger.queue(), message, patience.get());
        } else {
            site.post(trigger.queue(), message);
        }
        if (summary.isPresent()) {
            context.status(hasFailed(summary.get()) ? 422 : 200).result(summary.get());
        } else {
            Json accepted = new Json()
                    .put("status", "waiting")
                    .put("trigger", trigger.name())
                    .put("loadKey", loadKey);
            context.status(202).result(accepted.toString());
        }
    }

    private static boolean hasFailed(String summary) {
        return Set.of("failed", "cancelled").contains(Json.parse(summary).text("status"));
    }

    private static @Nullable String loadKey(@Nullable String key) {
        // Beyond ASCII, clients disagree on a header's bytes, and one key could be read as two.
        if (key != null && (key.length() > LONGEST_KEY || !key.matches("[ -~]+"))) {
            throw HttpProblem.badMessage("the Idempotency-Key " + RowErrors.quote(key) + " cannot be used; give 1 to "
                    + LONGEST_KEY + " printable ASCII characters, or leave the header out");
        }
        return key;
    }

    private static Optional<Duration> patience(@Nullable String wait) {
        if (wait == null || wait.equalsIgnoreCase("false")) {
            return Optional.empty();
        }
        if (wait.isEmpty() || wait.equalsIgnoreCase("true")) {
            return Optional.of(USUAL_WAIT);
        }
        try {
            return Optional.of(Optional.of(Durations.parse(wait))
                    .filter(asked -> asked.compareTo(LONGEST_WAIT) <= 0)
                    .orElseThrow(() -> badWait(wait)));
        } catch (PumphouseException misspelt) {
            throw badWait(wait);
        }
    }

    private static HttpProblem badWait(String wait) {
        return HttpProblem.badMessage(
                "'wait' is " + RowErrors.quote(wait) + "; use true, false, or a time of up to 1h, such as 90s");
    }
}
