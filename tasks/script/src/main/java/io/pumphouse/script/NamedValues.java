package io.pumphouse.script;

import io.pumphouse.api.PumphouseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** An object whose properties are ours. Reading or setting an unknown one is an error, not {@code undefined}. */
@SuppressWarnings("serial")
abstract class NamedValues extends ScriptableObject {
    NamedValues() {}

    NamedValues(NamedValues alike) {
        super(alike.getParentScope(), alike.getPrototype());
    }

    abstract List<String> names();

    abstract boolean holds(String name);

    abstract @Nullable Object read(String name);

    abstract void write(String name, @Nullable Object value);

    @Override
    public String getClassName() {
        return "Object";
    }

    @Override
    public boolean has(String name, Scriptable start) {
        return holds(name);
    }

    @Override
    public @Nullable Object get(String name, Scriptable start) {
        try {
            boolean inherited =
                    !holds(name) && (name.equals("toJSON") || getPrototype().has(name, start));
            return inherited ? NOT_FOUND : read(name);
        } catch (PumphouseException e) {
            throw Sandbox.placed(e);
        }
    }

    @Override
    public void put(String name, Scriptable start, @Nullable Object value) {
        try {
            write(name, value);
        } catch (PumphouseException e) {
            throw Sandbox.placed(e);
        }
    }

    // JavaScript takes a name such as "2024" for an index.
    @Override
    public boolean has(int index, Scriptable start) {
        return has(Integer.toString(index), start);
    }

    @Override
    public @Nullable Object get(int index, Scriptable start) {
        return get(Integer.toString(index), start);
    }

    @Override
    public void put(int index, Scriptable start, @Nullable Object value) {
        put(Integer.toString(index), start, value);
    }

    @Override
    public Object[] getIds() {
        return names().toArray();
    }
}
