package io.pumphouse.pump.rules;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.convert.ColumnRules;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.Keys;
import java.util.ArrayList;
import java.util.List;

/** A column's conversion, and then those of its rules that judge each value by itself. Serves one run. */
public final class ColumnCheck implements Conversion {
    private final Conversion conversion;
    private final ColumnRules declared;
    private final String heading;
    private final List<Rule> rules = new ArrayList<>();

    /** {@code type} is what the conversion gives. Fails, with no location, if a rule does not suit it. */
    public static Conversion after(Conversion conversion, DataType type, ColumnRules declared, String heading) {
        return declared.isEmpty() ? conversion : new ColumnCheck(conversion, type, declared, heading);
    }

    private ColumnCheck(Conversion conversion, DataType type, ColumnRules declared, String heading) {
        this.conversion = conversion;
        this.declared = declared;
        this.heading = heading;
        if (!declared.allowed().isEmpty()) {
            rules.add(new AllowedRule(declared.allowed(), type));
        }
        if (declared.pattern() != null) {
            rules.add(new PatternRule(declared.pattern(), type));
        }
        rules.addAll(RangeRule.of(declared, type));
    }

    @Override
    public Vector apply(Vector input, RowErrors errors) {
        // Kept apart, since a value that did not convert is null, and yet was not left empty.
        RowErrors unconverted = new RowErrors();
        Vector values = conversion.apply(input, unconverted);
        unconverted.list().forEach(error -> errors.add(error.row(), error.code(), error.column(), error.problem()));
        Rule.Faults faults =
                (row, code, problem, mend) -> errors.add(row, code, heading, words(declared, problem, mend));
        for (int row = 0; declared.required() && row < values.size(); row++) {
            if (isEmpty(values, row) && !unconverted.has(row)) {
                faults.add(row, ErrorCode.MISSING_VALUE, "there is no value, and one is required", "fill it in");
            }
        }
        for (Rule rule : rules) {
            values = rule.apply(values, faults);
        }
        return values;
    }

    static String words(ColumnRules rules, String problem, String mend) {
        return problem + "; " + requireNonNullElse(rules.hint(), mend);
    }

    /** Whether it is null, or text of nothing but spaces. */
    public static boolean isEmpty(Vector values, int row) {
        if (values.isNull(row) || !Keys.isText(values.type())) {
            return values.isNull(row);
        }
        BytesVector text = (BytesVector) values;
        boolean startsPlainly = text.length(row) > 0 && text.data()[text.start(row)] > ' ';
        return !startsPlainly
                && text.string(row).chars().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c));
    }
}
