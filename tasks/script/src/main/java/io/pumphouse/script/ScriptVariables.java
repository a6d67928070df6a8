package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code variables}: the step's variables, with a dotted name as nested objects. */
@SuppressWarnings("serial")
final class ScriptVariables extends NamedValues {
    /** What a script can read and set. */
    record Declared(Set<String> readable, Set<String> rowsets, Map<String, DataType> settable, Set<String> sets) {
        static Declared in(Scope scope, List<Name> sets) {
            Map<String, DataType> settable = new HashMap<>();
            Set<String> readable = new HashSet<>(scope.variables().keySet());
            readable.addAll(scope.rowsets());
            for (Name name : sets) {
                if (!scope.rowsets().contains(name.text())) {
                    settable.put(name.text(), scope.assignable(name));
                }
            }
            return new Declared(
                    readable,
                    scope.rowsets(),
                    settable,
                    sets.stream().map(Name::text).collect(Collectors.toSet()));
        }
    }

    private final Declared declared;
    private final StepContext context;
    private final JsValues values;
    private final Map<String, Object> assigned;
    private final String prefix;

    ScriptVariables(Declared declared, StepContext context, JsValues values) {
        this(declared, context, values, new HashMap<>(), "");
    }

    private ScriptVariables(
            Declared declared, StepContext context, JsValues values, Map<String, Object> assigned, String prefix) {
        this.declared = declared;
        this.context = context;
        this.values = values;
        this.assigned = assigned;
        this.prefix = prefix;
    }

    @Override
    List<String> names() {
        return declared.readable().stream()
                .filter(name -> name.startsWith(prefix) && name.indexOf('.', prefix.length()) < 0)
                .map(name -> name.substring(prefix.length()))
                .sorted()
                .toList();
    }

    @Override
    boolean holds(String name) {
        return declared.readable().contains(prefix + name) || isGroup(prefix + name);
    }

    private boolean isGroup(String name) {
        return declared.readable().stream().anyMatch(known -> known.startsWith(name + "."));
    }

    @Override
    @Nullable
    Object read(String name) {
        String whole = prefix + name;
        if (declared.readable().contains(whole)) {
            Object value = assigned.get(whole);
            if (declared.rowsets().contains(whole)) {
                return values.rows(
                        value instanceof Rowset rows
                                ? rows
                                : context.variables().rows(whole));
            }
            return values.toScript(
                    value instanceof Value one ? one : context.variables().get(whole));
        }
        if (!isGroup(whole)) {
            throw unknown(whole, Names.suggest(whole, declared.readable()));
        }
        ScriptVariables group = new ScriptVariables(declared, context, values, assigned, whole + ".");
        group.setParentScope(getParentScope());
        group.setPrototype(getPrototype());
        return group;
    }

    @Override
    void write(String name, @Nullable Object given) {
        String whole = prefix + name;
        if (!declared.sets().contains(whole)) {
            throw declared.readable().contains(whole)
                    ? new PumphouseException(
                            ErrorCode.BAD_SETTING, null, "the script may not set '" + whole + "'; list it under 'sets'")
                    : unknown(whole, Names.suggest(whole, declared.readable()));
        }
        DataType type = declared.settable().get(whole);
        if (type == null) {
            Rowset rows = JsRowsets.fromScript(given);
            assigned.put(whole, rows);
            context.assign(whole, rows);
            return;
        }
        Value value = JsValues.convert(given, type);
        assigned.put(whole, value);
        context.assign(whole, value);
    }

    private static PumphouseException unknown(String name, String mend) {
        return new PumphouseException(ErrorCode.UNKNOWN_VARIABLE, null, "no variable '" + name + "'; " + mend);
    }
}
