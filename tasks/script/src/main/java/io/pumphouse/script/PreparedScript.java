package io.pumphouse.script;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.TextFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Undefined;

/** A script with all that it can reach, checked once and shared by runs. */
final class PreparedScript {
    private final ScriptOptions options;
    private final @Nullable Program inline;
    private final ScriptVariables.Declared variables;
    private final List<Lookup> lookups = new ArrayList<>();
    private volatile @Nullable Program lastRead;

    PreparedScript(@Nullable Formula run, ScriptOptions options, Scope scope) {
        if ((run == null) == (options.file() == null)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "a script is in 'run' or in a 'file'; give one of them");
        }
        this.options = options;
        inline = run == null ? null : Program.compile(run.text(), run.location());
        variables = ScriptVariables.Declared.in(scope, options.sets());
        options.lookups().forEach((name, settings) -> lookups.add(new Lookup(name, settings, scope)));
    }

    void check() {
        if (options.file() != null) {
            TextFile.readIfFixed(options.file(), options.encoding()).ifPresent(this::compile);
        }
        lookups.forEach(Lookup::check);
    }

    List<Database> writes() {
        return lookups.stream()
                .flatMap(lookup -> lookup.writes().stream())
                .distinct()
                .toList();
    }

    void runOnce(StepContext context) {
        open(context).evaluate();
    }

    Sandbox open(StepContext context) {
        Program program = inline != null
                ? inline
                : compile(TextFile.read(requireNonNull(options.file()), context.variables(), options.encoding()));
        Sandbox sandbox = new Sandbox(program, options.timeLimit());
        JsValues values = sandbox.values();
        sandbox.define("variables", sandbox.adopt(new ScriptVariables(variables, context, values)));
        sandbox.define(
                "log",
                sandbox.object(Map.of(
                        "info", sandbox.function(arguments -> log(arguments, context::info)),
                        "warn", sandbox.function(arguments -> log(arguments, context::warn)))));
        sandbox.define("fail", sandbox.function(arguments -> {
            throw new PumphouseException(ErrorCode.SCRIPT_FAILED, null, words(arguments));
        }));
        Map<String, Object> calls = new HashMap<>();
        lookups.forEach(lookup -> calls.put(lookup.name(), sandbox.function(lookup.open(sandbox, context, writes()))));
        sandbox.define("lookups", sandbox.object(calls));
        return sandbox;
    }

    private Program compile(TextFile file) {
        Program program = lastRead;
        if (program == null
                || !program.text().equals(file.text())
                || !program.start().equals(file.start())) {
            program = Program.compile(file.text(), file.start());
            lastRead = program;
        }
        return program;
    }

    private static Object log(@Nullable Object[] arguments, Consumer<String> log) {
        log.accept(words(arguments));
        return Undefined.instance;
    }

    static String words(@Nullable Object[] arguments) {
        return Arrays.stream(arguments).map(Context::toString).collect(Collectors.joining(" "));
    }
}
