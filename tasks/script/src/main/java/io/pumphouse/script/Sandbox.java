package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** One run's JavaScript world, used by one thread at a time. Failures leave it with their line in the script. */
final class Sandbox {
    /** A function of ours that a script can call. */
    interface Host {
        @Nullable
        Object call(@Nullable Object[] arguments);
    }

    /** Carries one of our failures out through the script, which cannot catch it. */
    private static final class Placed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final PumphouseException failure;
        final EvaluatorException place = GuardedContext.here();

        Placed(PumphouseException failure) {
            super(null, null, false, false);
            this.failure = failure;
        }
    }

    private final Program program;
    private final GuardedContext context;
    private final ScriptableObject globals;
    private final JsValues values;

    Sandbox(Program program, Duration timeLimit) {
        this.program = program;
        context = new GuardedContext(timeLimit);
        try (Context entered = context.enterHere()) {
            globals = entered.initSafeStandardObjects();
            // Nothing waits for what these would do later.
            List.of("Continuation", "Promise").forEach(globals::delete);
            values = new JsValues(globals, JsDecimal.define(globals));
        }
    }

    /** What to throw, in code that a script has called, so that the failure gets the script's line. */
    static RuntimeException placed(PumphouseException failure) {
        return new Placed(failure);
    }

    JsValues values() {
        return values;
    }

    Location location() {
        return program.start();
    }

    void define(String name, Object value) {
        globals.defineProperty(name, value, ScriptableObject.READONLY | ScriptableObject.PERMANENT);
    }

    <T extends Scriptable> T adopt(T object) {
        object.setParentScope(globals);
        object.setPrototype(ScriptableObject.getObjectPrototype(globals));
        return object;
    }

    Scriptable object(Map<String, ?> properties) {
        Scriptable object = adopt(new NativeObject());
        try (Context entered = context.enterHere()) {
            properties.forEach((name, value) -> ScriptRuntime.setObjectElem(object, name, value, entered));
        }
        return object;
    }

    Scriptable function(Host host) {
        return new LambdaFunction(globals, 1, (entered, scope, self, arguments) -> {
            // One such call may take as long as many instructions.
            context.check();
            try {
                return host.call(arguments);
            } catch (PumphouseException e) {
                throw placed(e);
            }
        });
    }

    /** The functions that the script has defined at its top level. */
    Map<String, Callable> functions() {
        Map<String, Callable> functions = new HashMap<>();
        for (Object id : globals.getIds()) {
            if (id instanceof String name && globals.get(name, globals) instanceof Callable function) {
                functions.put(name, function);
            }
        }
        return functions;
    }

    void evaluate() {
        // Compiling the library would slow every other script's start.
        if (program.text().contains("vb.")) {
            globals.put("vb", globals, VbLibrary.create(this));
        }
        call((entered, scope, self, arguments) -> program.code().exec(entered, scope, self));
    }

    @Nullable
    Object call(Callable function, Object... arguments) {
        context.resetClock();
        try (Context entered = context.enterHere()) {
            return guarded(function, entered, arguments);
        } catch (GuardedContext.Stop stop) {
            throw new PumphouseException(stop.code, program.placeOf(stop.place), String.valueOf(stop.getMessage()));
        } catch (Placed e) {
            throw e.failure.orAt(program.placeOf(e.place));
        }
    }

    private @Nullable Object guarded(Callable function, Context entered, Object[] arguments) {
        try {
            Object result = function.call(entered, globals, globals, arguments);
            context.rethrowStop();
            return result;
        } catch (RhinoException e) {
            context.rethrowStop();
            throw new PumphouseException(ErrorCode.SCRIPT_ERROR, program.placeOf(e), e.details());
        } catch (StackOverflowError e) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    program.placeOf(e),
                    "the script's calls are nested too deeply; look for a function that calls itself without end");
        } catch (OutOfMemoryError | NegativeArraySizeException e) {
            // Frees what the script holds, so that the failure can be reported.
            Arrays.stream(globals.getIds()).forEach(id -> globals.put(id.toString(), globals, null));
            throw GuardedContext.outOfMemory();
        }
    }
}
