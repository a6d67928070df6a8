package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which reading one file's column uses, and the value that proved it. */
final class ColumnReading {
    private static final long UNKNOWN_ROW = -1;

    private final CellVector.@Nullable Source source;
    private final NullWords nulls;
    private final TwoWayParser parser;
    private final Refusal ambiguous;
    private final Text text = new Text();
    private final @Nullable Locale declaredBy;
    private @Nullable Reading settled;
    private String proof = "";
    private long proofRow = UNKNOWN_ROW;
    private boolean searchedFile;
    private @Nullable BytesVector searchedBatch;

    /** {@code parser} is for searching only, and {@code given} is what the declared locale says. */
    ColumnReading(
            CellVector.@Nullable Source source,
            ColumnDeclaration declared,
            TwoWayParser parser,
            @Nullable Reading given,
            Refusal ambiguous) {
        this.source = source;
        this.parser = parser;
        this.ambiguous = ambiguous;
        nulls = new NullWords(declared.nulls());
        settled = given;
        declaredBy = given == null ? null : declared.locale();
    }

    @Nullable
    Reading settled() {
        return settled;
    }

    /** Holds the value that {@code parsed} has just read to the column's reading, and resolves it if it is open. */
    @Nullable
    Refusal apply(TwoWayParser parsed, Text value, BytesVector batch) {
        if (!parsed.isOpen()) {
            Reading proved = parsed.proves();
            return proved == null ? null : admit(proved, value);
        }
        Reading reading = settle(batch);
        if (reading == null) {
            return ambiguous;
        }
        return parsed.resolve(reading) ? null : admit(reading.other(), value);
    }

    /** Notes that {@code value} proves a reading, and refuses it if the column has the other one. */
    private @Nullable Refusal admit(Reading proved, Text value) {
        if (settled == null) {
            settled = proved;
            proof = value.toString();
        }
        if (settled == proved) {
            return null;
        }
        String problem = "is written with " + proved + ", but ";
        if (declaredBy != null) {
            return new Refusal(
                    ErrorCode.BAD_VALUE,
                    problem + declaredBy.toLanguageTag() + " has " + settled
                            + "; mend the value, or the column's 'locale'");
        }
        searchFile();
        String where = proofRow == UNKNOWN_ROW ? " in the same column" : " in row " + proofRow;
        String setting = proved == Reading.POINT || proved == Reading.COMMA ? "locale" : "format";
        return new Refusal(
                ErrorCode.MIXED_SPELLING,
                problem + RowErrors.quote(proof) + where + " has " + settled
                        + "; write the whole column one way, or declare its '" + setting + "'");
    }

    /** The reading, looking ahead for proof if none has come by yet; null if the column leaves both open. */
    private @Nullable Reading settle(BytesVector batch) {
        if (settled == null && source != null) {
            searchFile();
        } else if (settled == null && !batch.equals(searchedBatch)) {
            searchedBatch = batch;
            search(batch);
        }
        return settled;
    }

    private void searchFile() {
        if (source == null || searchedFile) {
            return;
        }
        searchedFile = true;
        try (RowReader reader = source.reread().get()) {
            for (Batch batch = nextBatch(reader); batch != null; batch = nextBatch(reader)) {
                int row = search((BytesVector) batch.vector(source.index()));
                if (row >= 0) {
                    proofRow = batch.rowNumber(row);
                    return;
                }
            }
        }
    }

    /** Malformed rows are passed over, since the reading that loads the file reports them. */
    static @Nullable Batch nextBatch(RowReader reader) {
        return reader.next(rejected -> {});
    }

    /** The first row that proves a reading (the settled one, if there is one), or -1. */
    private int search(BytesVector values) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row) || Text.kind(values, row) != CellVector.CellKind.TEXT) {
                continue;
            }
            text.point(values, row);
            Reading proved = !nulls.includes(text) && parser.read(text) ? parser.proves() : null;
            if (proved != null && (settled == null || settled == proved)) {
                settled = proved;
                proof = text.toString();
                return row;
            }
        }
        return -1;
    }
}
