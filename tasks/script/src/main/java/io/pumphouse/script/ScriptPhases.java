package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.phase.PhasedPlan;
import io.pumphouse.api.phase.Phases;
import io.pumphouse.api.phase.RowStatus;
import io.pumphouse.api.phase.SourceRow;
import io.pumphouse.api.phase.TargetRow;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** The phases as a script's functions of the same names. */
final class ScriptPhases implements Phases {
    private static final int WRITE = 1;
    private static final int SKIP = 2;
    private static final int REPEAT = 4;
    private static final int HOLD = 8;
    private static final int STOP = 16;

    private static final List<String> NAMES = List.of(
            "preSource",
            "transform",
            "transformFailure",
            "insertSuccess",
            "insertFailure",
            "batchComplete",
            "postSource",
            "pumpComplete");

    private final Sandbox sandbox;
    private final Map<String, Callable> functions;
    private JsRow.@Nullable Source lastSource;
    private JsRow.@Nullable Source lastInserted;
    private JsRow.@Nullable Target targetRow;

    ScriptPhases(PreparedScript script, StepContext context, PhasedPlan.Progress progress) {
        sandbox = script.open(context);
        Map.of("WRITE", WRITE, "SKIP", SKIP, "REPEAT", REPEAT, "HOLD", HOLD, "STOP", STOP)
                .forEach(sandbox::define);
        sandbox.define("reject", sandbox.function(arguments -> {
            throw new PumphouseException(
                    ErrorCode.BAD_ROW,
                    null,
                    arguments.length == 0 ? "the script rejected the row" : PreparedScript.words(arguments));
        }));
        ScriptableObject pump = (ScriptableObject) sandbox.object(Map.of());
        pump.defineProperty("read", () -> (double) progress.read(), null, ScriptableObject.READONLY);
        pump.defineProperty("written", () -> (double) progress.written(), null, ScriptableObject.READONLY);
        pump.defineProperty("rejected", () -> (double) progress.rejected(), null, ScriptableObject.READONLY);
        sandbox.define("pump", pump);
        sandbox.evaluate();
        functions = sandbox.functions();
        checkNames();
    }

    private void checkNames() {
        for (String name : functions.keySet()) {
            for (String phase : NAMES) {
                if (!functions.containsKey(phase) && Names.fold(phase).equals(Names.fold(name))) {
                    throw bad("function '" + name + "' would never be called; name it '" + phase + "'");
                }
            }
        }
        if (NAMES.stream().noneMatch(functions::containsKey)) {
            throw bad("the script has no function for any phase; write function transform(source, target) { ... }");
        }
    }

    @Override
    public boolean watchesDestinations() {
        return Stream.of("insertSuccess", "insertFailure", "batchComplete", "pumpComplete")
                .anyMatch(functions::containsKey);
    }

    @Override
    public RowStatus preSource(TargetRow target) {
        return withoutSource("preSource", target);
    }

    @Override
    public RowStatus transform(SourceRow source, TargetRow target) {
        Callable function = functions.get("transform");
        if (function == null) {
            return RowStatus.WRITE;
        }
        lastSource = view(lastSource, source);
        return status(callWith(function, lastSource, view(target)), RowStatus.WRITE);
    }

    @Override
    public RowStatus transformFailure(SourceRow source, TargetRow target, RowStatus.Failure failure) {
        Callable function = functions.get("transformFailure");
        if (function == null) {
            return RowStatus.reject(failure);
        }
        lastSource = view(lastSource, source);
        return status(callWith(function, lastSource, view(target), view(failure)), RowStatus.reject(failure));
    }

    @Override
    public void insertSuccess(SourceRow row) {
        Callable function = functions.get("insertSuccess");
        if (function != null) {
            lastInserted = view(lastInserted, row);
            callWith(function, lastInserted);
        }
    }

    @Override
    public void insertFailure(SourceRow row, RowStatus.Failure failure) {
        Callable function = functions.get("insertFailure");
        if (function != null) {
            lastInserted = view(lastInserted, row);
            callWith(function, lastInserted, view(failure));
        }
    }

    @Override
    public void batchComplete(TargetRow target) {
        call("batchComplete", view(target));
    }

    @Override
    public RowStatus postSource(TargetRow target) {
        return withoutSource("postSource", target);
    }

    @Override
    public void pumpComplete() {
        call("pumpComplete");
    }

    private RowStatus withoutSource(String phase, TargetRow target) {
        Object result = call(phase, view(target));
        return status(result, target.isPending() ? RowStatus.WRITE : RowStatus.SKIP);
    }

    private @Nullable Object call(String phase, Object... arguments) {
        Callable function = functions.get(phase);
        return function == null ? Undefined.instance : sandbox.call(function, arguments);
    }

    private @Nullable Object callWith(Callable function, JsRow.Source row, Object... others) {
        Object[] arguments = new Object[others.length + 1];
        arguments[0] = row;
        System.arraycopy(others, 0, arguments, 1, others.length);
        try {
            return sandbox.call(function, arguments);
        } finally {
            // A row that the script has kept must not pass for a later one.
            row.end();
        }
    }

    private JsRow.Source view(JsRow.@Nullable Source last, SourceRow row) {
        return last != null && last.schema().equals(row.schema())
                ? last.next(row)
                : sandbox.adopt(new JsRow.Source(row, sandbox));
    }

    private JsRow.Target view(TargetRow row) {
        if (targetRow == null) {
            targetRow = sandbox.adopt(new JsRow.Target(row, sandbox));
        }
        return targetRow;
    }

    private Scriptable view(RowStatus.Failure failure) {
        return sandbox.object(Map.of("code", failure.code().name(), "message", failure.problem()));
    }

    /** {@code usual} is what becomes of the row unless the result says. */
    private RowStatus status(@Nullable Object result, RowStatus usual) {
        if (Undefined.isUndefined(result)) {
            return usual;
        }
        int bits = result instanceof Number number && number.doubleValue() == number.intValue() && number.intValue() > 0
                ? number.intValue()
                : -1;
        RowStatus action = switch (bits & ~(REPEAT | STOP)) {
            case 0 -> usual;
            case WRITE -> RowStatus.WRITE;
            case SKIP -> RowStatus.SKIP;
            case HOLD -> RowStatus.HOLD;
            default -> throw badStatus();
        };
        return switch (bits & (REPEAT | STOP)) {
            case 0 -> action;
            case REPEAT -> action.then(RowStatus.Next.REPEAT);
            case STOP -> action.then(RowStatus.Next.STOP);
            default -> throw badStatus();
        };
    }

    private PumphouseException badStatus() {
        return bad(
                "a function returned something that is not a status; return nothing, or WRITE, SKIP or HOLD, with | REPEAT or | STOP if need be");
    }

    private PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_SCRIPT, sandbox.location(), problem);
    }
}
