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
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a dBase III table, each field as wide as its widest value. A type that dBase III lacks is written as text. */
final class DbaseWriter implements MeasuredFile {
    private static final int MOST_FIELDS = 255;
    private static final int LONGEST_NAME = 10;
    private static final int WIDEST = 254;
    private static final int DESCRIPTOR_BYTES = 32;
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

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
                    + Names.list(unfit.stream().map(RowErrors::quote).toList())
                    + " with 'select', or give a file's columns their own 'names'");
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
    public void check(Batch batch, RowErrors errors) {
        for (int i = 0; i < widths.length; i++) {
            Vector values = batch.vector(i);
            for (int row = 0; row < batch.size(); row++) {
                if (values.isNull(row)) {
                    continue;
                }
                if (values instanceof BytesVector texts && Writing.isFreeText(texts)) {
                    if (!isAscii(texts, row) && !encoder.canEncode(texts.string(row))) {
                        Writing.refuse(errors, ErrorCode.BAD_ENCODING, batch, row, i, Writing.unmappable(encoding));
                    } else if (Writing.holds(texts, row, next -> next == Header.END_OF_FILE)) {
                        Writing.refuse(
                                errors,
                                ErrorCode.BAD_VALUE,
                                batch,
                                row,
                                i,
                                "has the character that ends a dBase file; remove it");
                    }
                } else if (!isInRange(values, row)) {
                    Writing.refuse(
                            errors, ErrorCode.OUT_OF_RANGE, batch, row, i, "is past what dBase holds; make it null");
                }
            }
        }
    }

    /** Half a field is for each side of a number's point, so that the numbers of a column always fit together. */
    private static boolean isInRange(Vector values, int row) {
        if (values instanceof DoubleVector doubles) {
            double size = Math.abs(doubles.get(row));
            return size == 0 || (size > 1e-100 && size < 1e100);
        }
        return values.type().kind() != Kind.DATE || ((LongVector) values).get(row) <= LAST_DAY;
    }

    @Override
    public void measure(Batch batch) {
        for (int i = 0; i < widths.length; i++) {
            BytesVector texts = Writing.text(batch.vector(i));
            boolean isNumber = batch.schema().column(i).type().kind().isNumber();
            for (int row = 0; row < batch.size(); row++) {
                if (texts.isNull(row)) {
                    continue;
                }
                int length = texts.length(row);
                if (isNumber) {
                    length = point(texts, row) - texts.start(row);
                    places[i] = Math.max(places[i], texts.length(row) - length - 1);
                } else if (!isAscii(texts, row)) {
                    length = encoded(texts, row).length;
                }
                widths[i] = Math.max(widths[i], length);
            }
        }
    }

    private static boolean isAscii(BytesVector texts, int row) {
        return !Writing.holds(texts, row, next -> next < 0);
    }

    private byte[] encoded(BytesVector texts, int row) {
        return texts.string(row).getBytes(encoding);
    }

    private boolean isMemo(int column) {
        return widths[column] > WIDEST;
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
            default ->
                isMemo(column)
                        ? MemoWriter.POINTER_BYTES
                        : widths[column] + (places[column] > 0 ? places[column] + 1 : 0);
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
        try (MemoWriter memos = hasMemos() ? new MemoWriter(file) : null;
                OutputStream output = new BufferedOutputStream(Files.newOutputStream(file.path()), 64 * 1024)) {
            output.write(header(columns, rows.count(), recordBytes));
            byte[] record = new byte[recordBytes];
            rows.replay((vectors, size) -> {
                List<BytesVector> texts = Writing.texts(vectors);
                for (int row = 0; row < size; row++) {
                    Arrays.fill(record, (byte) ' ');
                    for (int i = 0; i < texts.size(); i++) {
                        if (texts.get(i).isNull(row)) {
                            continue;
                        }
                        if (memos != null && isMemo(i)) {
                            memos.add(encoded(texts.get(i), row), record, offsets[i]);
                        } else {
                            put(texts.get(i), row, i, columns.get(i).kind(), record, offsets[i]);
                        }
                    }
                    output.write(record);
                }
            });
            output.write(Header.END_OF_FILE);
        }
    }

    private boolean hasMemos() {
        return IntStream.range(0, widths.length).anyMatch(this::isMemo);
    }

    private byte[] header(List<Measure> columns, long records, int recordBytes) {
        if (records > Integer.MAX_VALUE) {
            throw wrong("a dBase table cannot hold " + records + " rows; write another format");
        }
        ByteBuffer header =
                ByteBuffer.allocate(DESCRIPTOR_BYTES * (columns.size() + 1) + 1).order(ByteOrder.LITTLE_ENDIAN);
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        header.put((byte) (hasMemos() ? 0x83 : 0x03)).put((byte) (today.getYear() - 1900));
        header.put((byte) today.getMonthValue()).put((byte) today.getDayOfMonth());
        header.putInt((int) records).putChar((char) header.capacity()).putChar((char) recordBytes);
        header.put(Header.DRIVER_AT, (byte) CodePages.driverOf(encoding));
        for (int i = 0; i < columns.size(); i++) {
            Kind kind = columns.get(i).kind();
            int at = DESCRIPTOR_BYTES * (i + 1);
            char letter = kind.isNumber() ? 'N' : kind == Kind.DATE ? 'D' : kind == Kind.BOOLEAN ? 'L' : 'C';
            header.put(at, schema.column(i).name().getBytes(encoding));
            header.put(at + Dialect.CLASSIC.typeAt, (byte) (isMemo(i) ? 'M' : letter));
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
            byte[] encoded = encoded(texts, row);
            System.arraycopy(encoded, 0, record, at, encoded.length);
        }
    }
}
