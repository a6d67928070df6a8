package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** What writers share. */
public final class Writing {
    private Writing() {}

    /** Values in their standard spelling. */
    public static BytesVector text(Vector values) {
        return (BytesVector)
                Conversions.between(values.type(), DataType.STRING, null).apply(values, new RowErrors());
    }

    public static List<BytesVector> texts(List<Vector> columns) {
        return columns.stream().map(Writing::text).toList();
    }

    /** Whether any byte of the value is such. Those beyond ASCII are negative. */
    public static boolean holds(BytesVector texts, int row, IntPredicate such) {
        for (int at = texts.start(row); at < texts.end(row); at++) {
            if (such.test(texts.data()[at])) {
                return true;
            }
        }
        return false;
    }

    /** Whether the values are text of any characters, and not the ASCII spellings of a type. */
    public static boolean isFreeText(Vector values) {
        return values.type().kind() == DataType.Kind.STRING || values.type().kind() == DataType.Kind.CELL;
    }

    /** {@code problem} follows the quoted value. */
    public static void refuse(RowErrors errors, ErrorCode code, Batch batch, int row, int column, String problem) {
        errors.add(
                row,
                code,
                batch.schema().column(column).name(),
                RowErrors.quote(batch.vector(column).text(row)) + " " + problem);
    }

    public static CharsetEncoder encoder(LocalFile file, Charset encoding) {
        if (!encoding.canEncode()) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING, file, encoding + " cannot be written; choose another 'encoding'");
        }
        return encoding.newEncoder();
    }

    public static String unmappable(Charset encoding) {
        return "has a character that " + encoding + " lacks; change the value, or set 'encoding' to UTF-8";
    }

    /** Fails unless there are columns, and no two have names that {@code key} makes the same. */
    public static void checkDistinct(LocalFile file, Schema schema, Function<String, String> key) {
        if (schema.size() == 0) {
            throw InputFiles.failure(ErrorCode.EMPTY_INPUT, file, "there are no columns to write; keep at least one");
        }
        Set<String> seen = new HashSet<>();
        for (String name : schema.names()) {
            if (!seen.add(key.apply(name))) {
                throw InputFiles.failure(
                        ErrorCode.AMBIGUOUS_COLUMN,
                        file,
                        "this format cannot have two columns named " + RowErrors.quote(name)
                                + "; rename one at its source, or give a file's columns their own 'names'");
            }
        }
    }

    public static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static PumphouseException failure(LocalFile file, IOException cause) {
        return PumphouseException.of(cause).orAt(Location.named(file.name()));
    }
}
