package io.pumphouse.pump.rules;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A value must be one of a list. Text that differs only in letter case or padding takes the list's spelling. */
final class AllowedRule implements Rule {
    private final List<String> spellings;
    private final Vector allowed;
    private final KeyIndex index;
    // A spelling that could mean two of the values leads to -1.
    private final Map<String, Integer> placesByLooseSpelling = new HashMap<>();

    AllowedRule(List<String> spellings, DataType type) {
        this.spellings = spellings;
        allowed = Vector.allocate(DataType.of(type.kind()), spellings.size());
        for (int place = 0; place < spellings.size(); place++) {
            allowed.setBoxed(
                    place, Rule.parse("allowed", spellings.get(place), type).boxed());
            placesByLooseSpelling.merge(loose(spellings.get(place)), place, (one, other) -> -1);
        }
        index = new KeyIndex(List.of(allowed), false);
    }

    private static String loose(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public Vector apply(Vector values, Faults faults) {
        int[] places = index.firstMatches(List.of(values));
        boolean isText = values.type().kind() == DataType.Kind.STRING;
        boolean respelt = false;
        for (int row = 0; row < places.length; row++) {
            if (places[row] < 0 && !ColumnCheck.isEmpty(values, row)) {
                String text = requireNonNull(values.text(row));
                places[row] = isText ? placesByLooseSpelling.getOrDefault(loose(text), -1) : -1;
                respelt |= places[row] >= 0;
                if (places[row] < 0) {
                    faults.add(
                            row,
                            ErrorCode.BAD_VALUE,
                            RowErrors.quote(text) + " is not an allowed value",
                            isText ? Names.suggest(text, spellings) : "use one of " + Names.list(spellings));
                }
            }
        }
        return respelt ? respell(values, places) : values;
    }

    private Vector respell(Vector values, int[] places) {
        Vector kept = Vector.allocate(values.type(), places.length);
        for (int row = 0; row < places.length; row++) {
            kept.copy(row, places[row] < 0 ? values : allowed, places[row] < 0 ? row : places[row]);
        }
        return kept;
    }
}
