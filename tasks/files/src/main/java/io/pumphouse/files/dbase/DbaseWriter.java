package io.pumphouse.files.dbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.measure.Measure;
import io.pumphouse.files.measure.MeasuredFile;
import io.pumphouse.files.measure.SpooledRows;
import io.pumphouse.files.records.Scratch;
import io.pumphouse.files.records.Writing;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a dBase III table, each field as wide as its widest value. A type that dBase III lacks is written as text. */
final class DbaseWriter implements MeasuredFile {
    private static final int MOST_FIELDS = 255;
    private static final int LONGEST_NAME = 10;
    private static final int WIDEST = 254;
    private static final int DESCRIPTOR_BYTES = 32;

    private final LocalFile file;
    private final Schema schema;
    private final Charset encoding;
    private final CharsetEncoder encoder;
    /** For each column, the most bytes of a value or, for a number, before and after its point. */
    private final int[] widths;

    private final int[] places;

    DbaseWriter(LocalFile file, Schema schema, @Nullable Charset declared) {
        this.file = file;
        this.schema = schema;
        encoding = declared != null ? declared : Charset.forName("windows-1252");
        encoder = Writing.encoder(file, encoding);
        // A table that names no code page is read as UTF-8.
        if (CodePages.driverOf(encoding) == 0 && !encoding.equals(UTF_8)) {
            throw wrong("a dBase table cannot say that it is in " + encoding
                    + "; set 'encoding' to UTF-8 or to a code page of DOS or Windows");
        }
        if (schema.size() > MOST_FIELDS) {
            throw wrong("a dBase table has at most " + MOST_FIELDS + " columns; keep fewer with 'select'");
        }
        Writing.checkDistinct(file, schema, Writing::lowerCase);
        List<String> unfit =
                schema.names().stream().filter(name -> !isFitName(name)).toList();
        if (!unfit.isEmpty()) {
            throw wrong("dBase names have 1 to " + LONGEST_NAME + " bytes of " + encoding + "; rename "
                    + Names.list(unfit.stream().map(RowErrors::quote).toList()) + " with 'select'");
        }
        widths = new int[schema.size()];
        places = new int[schema.size()];
        Arrays.fill(widths, 1);
    }

    private boolean isFitName(String name) {
        return !name.isBlank()
                && name.chars().noneMatch(Character::isISOControl)
                && encoder.canEncode(name)
                && name.getBytes(encoding).length <= LONGEST_NAME;
    }

    private PumphouseException wrong(String problem) {
        return InputFiles.failure(ErrorCode.BAD_SETTING, file, problem);
    }

    @Override
    public void inspect(Batch batch) {
        for (int i = 0; i < widths.length; i++) {
            BytesVector texts = Writing.text(batch.vector(i));
            Kind kind = batch.schema().column(i).type().kind();
            for (int row = 0; row < batch.size(); row++) {
                if (!texts.isNull(row)) {
                    measure(batch, row, i, kind, texts);
                }
            }
        }
    }

    private void measure(Batch batch, int row, int column, Kind kind, BytesVector texts) {
        int length = texts.length(row);
        if (kind.isNumber()) {
            if (batch.vector(column) instanceof DoubleVector doubles && !Double.isFinite(doubles.get(row))) {
                throw Writing.refusal(
                        ErrorCode.OUT_OF_RANGE, batch, row, column, "is no number to dBase; make it null");
            }
            length = point(texts, row) - texts.start(row);
            places[column] = Math.max(places[column], texts.length(row) - length - 1);
        } else if (kind == Kind.DATE && length != "2024-01-31".length()) {
            throw Writing.refusal(ErrorCode.OUT_OF_RANGE, batch, row, column, "is past dBase's dates; make it null");
        } else if (!isAscii(texts, row)) {
            if (!encoder.canEncode(texts.string(row))) {
                throw Writing.refusal(ErrorCode.BAD_ENCODING, batch, row, column, Writing.unmappable(encoding));
            }
            length = texts.string(row).getBytes(encoding).length;
        }
        widths[column] = Math.max(widths[column], length);
        if (width(column, kind) > WIDEST) {
            throw Writing.refusal(
                    ErrorCode.OUT_OF_RANGE,
                    batch,
                    row,
                    column,
                    "needs a field of over " + WIDEST
                            + " bytes, which dBase lacks; shorten it, or write another format");
        }
    }

    private static boolean isAscii(BytesVector texts, int row) {
        for (int at = texts.start(row); at < texts.end(row); at++) {
            if (texts.data()[at] < 0) {
                return false;
            }
        }
        return true;
    }

    private static int point(BytesVector texts, int row) {
        int at = texts.start(row);
        while (at < texts.end(row) && texts.data()[at] != '.') {
            at++;
        }
        return at;
    }

    private int width(int column, Kind kind) {
        return switch (kind) {
            case BOOLEAN -> 1;
            case DATE -> "20240131".length();
            default -> widths[column] + (places[column] > 0 ? places[column] + 1 : 0);
        };
    }

    @Override
    public void write(List<Measure> columns, SpooledRows rows, Scratch scratch) throws IOException {
        int[] offsets = new int[columns.size() + 1];
        offsets[0] = 1;
        for (int i = 0; i < columns.size(); i++) {
            offsets[i + 1] = offsets[i] + width(i, columns.get(i).kind());
        }
        int recordBytes = offsets[columns.size()];
        try (OutputStream output = new BufferedOutputStream(Files.newOutputStream(file.path()), 64 * 1024)) {
            output.write(header(columns, rows.count(), recordBytes));
            byte[] record = new byte[recordBytes];
            rows.replay((vectors, size) -> {
                List<BytesVector> texts = vectors.stream().map(Writing::text).toList();
                for (int row = 0; row < size; row++) {
                    Arrays.fill(record, (byte) ' ');
                    for (int i = 0; i < texts.size(); i++) {
                        if (!texts.get(i).isNull(row)) {
                            put(texts.get(i), row, i, columns.get(i).kind(), record, offsets[i]);
                        }
                    }
                    output.write(record);
                }
            });
            output.write(Header.END_OF_FILE);
        }
    }

    private byte[] header(List<Measure> columns, long records, int recordBytes) {
        if (records > Integer.MAX_VALUE) {
            throw wrong("a dBase table cannot hold " + records + " rows; write another format");
        }
        ByteBuffer header =
                ByteBuffer.allocate(DESCRIPTOR_BYTES * (columns.size() + 1) + 1).order(ByteOrder.LITTLE_ENDIAN);
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        header.put((byte) 0x03).put((byte) (today.getYear() - 1900));
        header.put((byte) today.getMonthValue()).put((byte) today.getDayOfMonth());
        header.putInt((int) records).putChar((char) header.capacity()).putChar((char) recordBytes);
        header.put(Header.DRIVER_AT, (byte) CodePages.driverOf(encoding));
        for (int i = 0; i < columns.size(); i++) {
            Kind kind = columns.get(i).kind();
            int at = DESCRIPTOR_BYTES * (i + 1);
            char letter = kind.isNumber() ? 'N' : kind == Kind.DATE ? 'D' : kind == Kind.BOOLEAN ? 'L' : 'C';
            header.put(at, schema.column(i).name().getBytes(encoding));
            header.put(at + Dialect.CLASSIC.typeAt, (byte) letter);
            header.put(at + Dialect.CLASSIC.lengthAt, (byte) width(i, kind));
            header.put(at + Dialect.CLASSIC.placesAt, (byte) places[i]);
        }
        return header.put(header.capacity() - 1, Header.END_OF_FIELDS).array();
    }

    private void put(BytesVector texts, int row, int column, Kind kind, byte[] record, int at) {
        byte[] data = texts.data();
        int from = texts.start(row);
        if (kind == Kind.BOOLEAN) {
            record[at] = (byte) (data[from] == 't' ? 'T' : 'F');
        } else if (kind == Kind.DATE) {
            System.arraycopy(data, from, record, at, 4);
            System.arraycopy(data, from + 5, record, at + 4, 2);
            System.arraycopy(data, from + 8, record, at + 6, 2);
        } else if (kind.isNumber()) {
            int point = at + widths[column];
            if (places[column] > 0) {
                record[point] = '.';
                Arrays.fill(record, point + 1, point + 1 + places[column], (byte) '0');
            }
            System.arraycopy(data, from, record, point - (point(texts, row) - from), texts.length(row));
        } else if (isAscii(texts, row)) {
            System.arraycopy(data, from, record, at, texts.length(row));
        } else {
            byte[] encoded = texts.string(row).getBytes(encoding);
            System.arraycopy(encoded, 0, record, at, encoded.length);
        }
    }
}
