package io.pumphouse.routes.drop;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the package for each file that is dropped into a folder. */
public final class DropTrigger implements TriggerType<DropTrigger.Settings> {
    private static final Duration SHORTEST_POLL = Duration.ofMillis(10);
    private static final int QUEUE_HASH_DIGITS = 8;

    public record Settings(
            @Doc("The folder or server to watch.") Name connection,

            @Doc("The paths to load, with *, **, ? and {captures} that set parameters.")
            Name pattern,

            @Doc("How to tell that an upload has ended. A workbook or a zip needs none.") @Nullable
            Ready ready,

            @Doc("How often to look.") @Default("2s") Duration poll,

            @Doc("How many files each worker loads at once.") @Default("1")
            int concurrency,

            @Doc("Whether files are moved to claimed/, and then to done/ or failed/.") @Default("true")
            boolean move) {}

    public record Ready(
            @Doc("'rename' if senders upload under a temporary name.") @Shorthand @Nullable
            Rule rule,

            @Doc("The file that senders add when an upload has ended. * stands for the upload's name.") @Nullable
            String marker,

            @Doc("How long a file must stay unchanged.") @Nullable
            Duration quiet) {}

    public enum Rule {
        RENAME
    }

    private final Map<FileStore, Strays> strays = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "drop";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Trigger prepare(Settings settings, TriggerScope scope) {
        Trigger.checkConcurrency(settings.concurrency());
        if (settings.poll().compareTo(SHORTEST_POLL) < 0) {
            throw bad("'poll' is too short; give at least 10ms");
        }
        FileStore store = scope.connection(settings.connection(), FileStore.class);
        PathPattern pattern = PathPattern.parse(settings.pattern(), scope.parameters());
        checkParameters(pattern, scope.parameters());
        return new Drop(
                queue(scope, store, pattern),
                store,
                pattern,
                readiness(settings.ready(), pattern, store),
                settings,
                strays.computeIfAbsent(store, Strays::new));
    }

    /** The name outlasts edits to the pattern, unless it takes the pattern to tell two triggers apart. */
    private static String queue(TriggerScope scope, FileStore store, PathPattern pattern) {
        String plain = queue(scope, store.name());
        return scope.isFirstToWant(plain) ? plain : queue(scope, store.name() + "\n" + pattern);
    }

    private static String queue(TriggerScope scope, String identity) {
        return "pumphouse.drop." + scope.packageName() + "."
                + Sha256.of(identity).substring(0, QUEUE_HASH_DIGITS);
    }

    private static void checkParameters(PathPattern pattern, List<TriggerScope.Parameter> parameters) {
        List<TriggerScope.Parameter> files =
                parameters.stream().filter(TriggerScope.Parameter::isFile).toList();
        if (files.size() != 1
                && files.stream().filter(TriggerScope.Parameter::isRequired).count() != 1) {
            throw bad(
                    files.isEmpty()
                            ? "the package has no parameter for the dropped file; add 'file: { type: file }' under 'parameters'"
                            : "a drop fills one file parameter, and the package has several; give all but one a default");
        }
        for (TriggerScope.Parameter parameter : parameters) {
            if (parameter.isRequired() && !parameter.isFile() && !pattern.captures(parameter.name())) {
                throw bad("nothing sets the parameter '" + parameter.name() + "'; put {" + parameter.name()
                        + "} in the pattern, or give it a default");
            }
        }
    }

    private static Readiness readiness(@Nullable Ready ready, PathPattern pattern, FileStore store) {
        String choices = "'ready: rename', 'ready: { marker: \"*.done\" }' or 'ready: { quiet: 60s }'";
        if (ready == null) {
            if (store.showsOnlyWholeFiles()) {
                return new Readiness.AtOnce();
            }
            if (pattern.toString().matches("(?i).*\\.(xlsx|xlsm|zip)")) {
                return new Readiness.WholeZip();
            }
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING,
                    null,
                    "nothing says when an upload has ended, and half a file could load cleanly; add " + choices);
        }
        if (Stream.of(ready.rule(), ready.marker(), ready.quiet())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw bad("'ready' takes exactly one rule; use " + choices);
        }
        if (ready.marker() != null) {
            return Readiness.Marker.parse(ready.marker());
        }
        if (ready.quiet() != null && ready.quiet().isZero()) {
            throw bad("'quiet' is zero; give a time longer than any pause in an upload, such as 60s");
        }
        return ready.quiet() == null ? new Readiness.AtOnce() : new Readiness.Quiet(ready.quiet());
    }

    static PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}
