package io.pumphouse.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;

/** {@code vb}: VBScript's operators and functions, for scripts that came from DTS. */
final class VbLibrary {
    private static final Script CODE = compile();

    private VbLibrary() {}

    private static Script compile() {
        try (InputStream text = requireNonNull(VbLibrary.class.getResourceAsStream("vb.js"));
                Context context = new GuardedContext(Duration.ZERO).enterHere()) {
            return context.compileString(new String(text.readAllBytes(), UTF_8), "vb", 1, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Object create(Sandbox sandbox) {
        Callable factory = (Callable)
                requireNonNull(sandbox.call((context, scope, self, none) -> CODE.exec(context, scope, self)));
        return requireNonNull(sandbox.call(
                factory,
                sandbox.function(
                        none -> LocalDateTime.now(ZoneId.systemDefault()).toEpochSecond(ZoneOffset.UTC) * 1e3)));
    }
}
