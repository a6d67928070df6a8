package io.pumphouse.files.dbase;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.records.BadValue;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.Days;
import io.pumphouse.files.records.Records;
import io.pumphouse.files.records.Sortable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a table, less those flagged as deleted. Each keeps the number that dBase shows for it. */
final class DbaseRecords implements Records {
    private static final long JULIAN_EPOCH = 2_440_588;
    private static final int CURRENCY_PLACES = 4;

    private final BinaryFile table;
    private final Header header;
    private final @Nullable Memos memos;
    private ByteBuffer record = ByteBuffer.allocate(0);
    private long number;

    DbaseRecords(BinaryFile table, @Nullable Charset encoding) throws IOException {
        this.table = table;
        header = new Header(table, encoding);
        checkSize();
        memos = header.fields.stream().anyMatch(field -> field.storage().isMemo())
                ? Memos.open(table.file(), header)
                : null;
    }

    private void checkSize() throws IOException {
        long held = (table.size() - header.bytes) / header.recordBytes;
        // Old records may follow the mark that ends the file, but none may come before it uncounted.
        if (held < header.records
                || (held > header.records
                        && table.read(start(header.records), 1).get() == ' ')) {
            throw table.damaged("its header counts " + header.records + " records, and it holds " + held);
        }
    }

    private long start(long index) {
        return header.bytes + index * header.recordBytes;
    }

    @Override
    public List<Column> columns() {
        return header.fields.stream().map(Field::column).toList();
    }

    @Override
    public long advance() throws IOException {
        while (number < header.records) {
            record = table.read(start(number++), header.recordBytes);
            byte flag = record.get(0);
            if (flag == ' ' || flag == 0) {
                return number;
            }
            if (flag != '*') {
                throw table.damaged("record " + number + " is flagged as neither live nor deleted");
            }
        }
        return 0;
    }

    @Override
    public void read(int column, Vector into, int row) throws IOException {
        Field field = header.fields.get(column);
        byte[] bytes = record.array();
        int from = field.offset();
        int to = from + field.length();
        if (isSet(field.nullBit())) {
            into.setNull(row);
            return;
        }
        if (isSet(field.shortBit())) {
            to = from + (bytes[to - 1] & 0xFF);
            if (to >= from + field.length()) {
                throw table.damaged("record " + number + " has a value longer than its field");
            }
        }
        switch (field.storage()) {
            case TEXT -> header.text.set(bytes, from, textEnd(field, to), into, row);
            case WHOLE_DIGITS, DIGITS -> Digits.number(bytes, from, to, into, row);
            case DATE -> Digits.date(bytes, from, to, (LongVector) into, row);
            case LOGICAL -> into.setBoxed(row, logical((char) (bytes[from] & 0xFF)));
            case MEMO, BINARY_MEMO -> readMemo(field, into, row);
            case BYTES -> ((BytesVector) into).set(row, bytes, from, to);
            case INTEGER -> ((LongVector) into).set(row, record.getInt(from));
            case DOUBLE -> ((DoubleVector) into).set(row, record.getDouble(from));
            case CURRENCY -> Digits.setTrimmed((DecimalVector) into, row, record.getLong(from), CURRENCY_PLACES);
            case JULIAN_TIMESTAMP -> readTimestamp(from, (LongVector) into, row);
            case SORTABLE_INTEGER, SORTABLE_DOUBLE, BORLAND_TIMESTAMP -> readSortable(field, into, row);
        }
    }

    private boolean isSet(int bit) {
        return bit >= 0 && (record.get(header.flagsStart + bit / 8) >> (bit % 8) & 1) != 0;
    }

    private int textEnd(Field field, int to) {
        return field.shortBit() >= 0 ? to : Digits.unpadded(record.array(), field.offset(), to);
    }

    private static @Nullable Boolean logical(char letter) {
        return switch (letter) {
            case 'T', 't', 'Y', 'y', '1' -> true;
            case 'F', 'f', 'N', 'n', '0' -> false;
            case '?', ' ', 0 -> null;
            default -> throw new BadValue(String.valueOf(letter), "true or false");
        };
    }

    private void readMemo(Field field, Vector into, int row) throws IOException {
        int from = field.offset();
        int to = from + field.length();
        boolean isBlank = Digits.unpadded(record.array(), from, to) == from;
        long block = field.length() == Integer.BYTES && (!isBlank || record.get(to - 1) == 0)
                ? Integer.toUnsignedLong(record.getInt(from))
                : Digits.whole(record.array(), from, to);
        if (block < 0) {
            throw new BadValue(Digits.text(record.array(), from, to), "the number of a memo");
        }
        byte[] memo = block == 0 ? new byte[0] : requireNonNull(memos).read(block);
        if (field.storage() == Field.Storage.MEMO) {
            header.text.set(memo, 0, memo.length, into, row);
        } else {
            into.setBoxed(row, memo.length == 0 ? null : memo);
        }
    }

    private void readTimestamp(int from, LongVector into, int row) {
        int day = record.getInt(from);
        if (day == 0 || Digits.unpadded(record.array(), from, from + Long.BYTES) == from) {
            into.setNull(row);
        } else {
            into.set(row, Days.micros(day - JULIAN_EPOCH, record.getInt(from + Integer.BYTES)));
        }
    }

    private void readSortable(Field field, Vector into, int row) {
        byte[] bytes = record.array();
        int from = field.offset();
        if (Sortable.isNull(bytes, from, field.length())) {
            into.setNull(row);
        } else if (into instanceof DoubleVector doubles) {
            doubles.set(row, Sortable.real(bytes, from));
        } else if (field.storage() == Field.Storage.SORTABLE_INTEGER) {
            ((LongVector) into).set(row, Sortable.integer(bytes, from, field.length()));
        } else {
            // Writers differ on whether they invert the sign, and no timestamp is negative.
            double millis = Math.abs(ByteBuffer.wrap(bytes).getDouble(from));
            ((LongVector) into).set(row, Days.borlandMicros(millis));
        }
    }

    @Override
    public double progress() {
        return (double) number / header.records;
    }

    @Override
    public void close() throws IOException {
        try (table) {
            if (memos != null) {
                memos.close();
            }
        }
    }
}
