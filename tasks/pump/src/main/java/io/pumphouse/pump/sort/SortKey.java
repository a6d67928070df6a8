package io.pumphouse.pump.sort;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.Keys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of an order. */
public record SortKey(
        @Doc("The column. A file's column must be declared.") @Shorthand
        Name column,

        @Doc("Whether the greatest value comes first.") @Default("false")
        boolean descending,

        @Doc("Whether nulls come first or last. Left out, they count as the least value.") @Nullable
        Nulls nulls,

        @Doc("Whether text that differs only in letter case is equal.") @Default("false")
        boolean ignoreCase) {
    public enum Nulls {
        FIRST,
        LAST
    }

    static KeyEncoder encoder(List<SortKey> keys) {
        List<KeyEncoder.Order> orders = new ArrayList<>();
        for (SortKey key : keys) {
            boolean nullsLast = key.nulls == null ? key.descending : key.nulls == Nulls.LAST;
            orders.add(new KeyEncoder.Order(key.descending, nullsLast, key.ignoreCase));
        }
        return new KeyEncoder(orders);
    }

    static void requireSome(List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING, null, "nothing says what the order is; give 'by: [column, ...]'");
        }
    }

    static int[] indexes(List<SortKey> keys, Schema schema, String node) {
        int[] indexes = new int[keys.size()];
        for (int i = 0; i < indexes.length; i++) {
            Name name = keys.get(i).column;
            indexes[i] = schema.indexOf(name);
            Keys.requireOrdered(schema.column(indexes[i]), name.location(), node);
        }
        return indexes;
    }
}
