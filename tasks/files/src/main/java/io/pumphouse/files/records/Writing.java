package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.Conversion;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What writers share. A value that a file cannot hold fails the write at its place in the source. */
public final class Writing {
    private Writing() {}

    public static List<Conversion> conversions(Schema from, IntFunction<DataType> to) {
        return IntStream.range(0, from.size())
                .mapToObj(i -> Conversions.between(
                        from.column(i).type(), to.apply(i), from.column(i).name()))
                .toList();
    }

    public static List<Vector> convert(Batch batch, List<Conversion> conversions) {
        List<Vector> vectors = new ArrayList<>();
        RowErrors errors = new RowErrors();
        for (int i = 0; i < conversions.size(); i++) {
            vectors.add(conversions.get(i).apply(batch.vector(i), errors));
        }
        failAtFirst(errors, batch);
        return vectors;
    }

    public static void failAtFirst(RowErrors errors, Batch batch) {
        if (!errors.isEmpty()) {
            RowErrors.RowError first = errors.list().get(0);
            throw new PumphouseException(first.code(), batch.locate(first.row(), first.column()), first.problem());
        }
    }

    /** Values in their standard spelling. */
    public static BytesVector text(Vector values) {
        return (BytesVector)
                Conversions.between(values.type(), DataType.STRING, null).apply(values, new RowErrors());
    }

    /** {@code problem} follows the quoted value. */
    public static PumphouseException refusal(ErrorCode code, Batch batch, int row, int column, String problem) {
        return new PumphouseException(
                code,
                batch.locate(row, batch.schema().column(column).name()),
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
