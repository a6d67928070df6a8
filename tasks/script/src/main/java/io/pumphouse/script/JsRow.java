package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.phase.SourceRow;
import io.pumphouse.api.phase.TargetRow;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row as a script sees it. Names match as they do elsewhere in a flow. */
@SuppressWarnings("serial")
abstract class JsRow extends NamedValues {
    private final Map<String, Integer> indexes;
    private final Schema schema;
    private final Location script;

    private JsRow(JsRow alike) {
        super(alike);
        indexes = alike.indexes;
        schema = alike.schema;
        script = alike.script;
    }

    private JsRow(Schema schema, Location script) {
        indexes = new HashMap<>();
        this.schema = schema;
        this.script = script;
    }

    Schema schema() {
        return schema;
    }

    @Override
    List<String> names() {
        return schema.names();
    }

    @Override
    boolean holds(String name) {
        return find(name) >= 0;
    }

    private int find(String name) {
        Integer index = indexes.get(name);
        if (index == null) {
            index = schema.find(new Name(name, script)).orElse(-1);
            indexes.put(name, index);
        }
        return index;
    }

    int indexOf(String name, String otherMend) {
        int index = find(name);
        if (index < 0) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_COLUMN,
                    null,
                    "no column '" + name + "'; " + Names.suggest(name, names()) + otherMend);
        }
        return index;
    }

    static final class Source extends JsRow {
        private final JsValues values;
        private @Nullable SourceRow row;

        Source(SourceRow row, Sandbox sandbox) {
            super(row.schema(), sandbox.location());
            this.row = row;
            values = sandbox.values();
        }

        private Source(Source last, SourceRow row) {
            super(last);
            this.row = row;
            values = last.values;
        }

        Source next(SourceRow newRow) {
            return new Source(this, newRow);
        }

        void end() {
            row = null;
        }

        @Override
        @Nullable
        Object read(String name) {
            if (row == null) {
                throw new PumphouseException(
                        ErrorCode.BAD_SCRIPT,
                        null,
                        "a row can be read only in the call that is given it; keep a copy, as in { ...source }");
            }
            return values.toScript(row.get(indexOf(name, "")));
        }

        @Override
        void write(String name, @Nullable Object value) {
            throw new PumphouseException(
                    ErrorCode.BAD_SCRIPT, null, "this row cannot be changed; set target." + name + " in transform");
        }
    }

    static final class Target extends JsRow {
        private static final String DECLARE = " (a new column is declared under 'columns')";

        private final JsValues values;
        private final TargetRow row;

        Target(TargetRow row, Sandbox sandbox) {
            super(row.schema(), sandbox.location());
            this.row = row;
            values = sandbox.values();
        }

        @Override
        @Nullable
        Object read(String name) {
            return values.toScript(row.get(indexOf(name, DECLARE)));
        }

        @Override
        void write(String name, @Nullable Object given) {
            int column = indexOf(name, DECLARE);
            row.set(column, JsValues.fromScript(given, row.declaration(column)));
        }
    }
}
