package io.pumphouse.files.paradox;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.records.BadValue;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.Days;
import io.pumphouse.files.records.Records;
import io.pumphouse.files.records.Sortable;
import io.pumphouse.files.records.StoredText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a table, in the order of its chain of blocks. Blocks outside the chain hold deleted records. */
final class ParadoxRecords implements Records {
    private static final int BLOCK_LEAD = 6;
    private static final int GRAPHIC_LEAD = 8;
    /** Paradox works to 15 digits, and what its sums leave beyond them is noise. */
    private static final MathContext DIGITS = new MathContext(15);

    private final BinaryFile table;
    private final Header header;
    private final Blobs blobs;
    private final BitSet visited = new BitSet();
    private ByteBuffer block = ByteBuffer.allocate(0);
    private int nextBlock;
    private int recordAt;
    private long number;

    ParadoxRecords(BinaryFile table, @Nullable Charset encoding) throws IOException {
        this.table = table;
        header = new Header(table, encoding);
        blobs = new Blobs(table.file());
        nextBlock = header.firstBlock;
    }

    @Override
    public List<Column> columns() {
        return header.fields.stream().map(Field::column).toList();
    }

    @Override
    public long advance() throws IOException {
        recordAt += header.recordBytes;
        while (recordAt >= block.limit() && nextBlock != 0) {
            readBlock();
        }
        if (recordAt < block.limit()) {
            return ++number;
        }
        if (number != header.records) {
            throw table.damaged("its header counts " + header.records + " records, and it holds " + number);
        }
        return 0;
    }

    private void readBlock() throws IOException {
        if (visited.get(nextBlock)) {
            throw table.damaged("its blocks are chained in a circle");
        }
        visited.set(nextBlock);
        long start = header.bytes + (nextBlock - 1L) * header.blockBytes;
        ByteBuffer lead = table.read(start, BLOCK_LEAD);
        // The lead gives where the last record starts, which is negative if there is none.
        int used = lead.getShort(4) < 0 ? 0 : lead.getShort(4) + header.recordBytes;
        if (used % header.recordBytes != 0 || used > header.blockBytes - BLOCK_LEAD) {
            throw table.damaged("block " + nextBlock + " does not hold whole records");
        }
        block = table.read(start + BLOCK_LEAD, used);
        nextBlock = lead.getChar(0);
        recordAt = 0;
    }

    @Override
    public void read(int column, Vector into, int row) throws IOException {
        Field field = header.fields.get(column);
        byte[] bytes = block.array();
        int from = recordAt + field.offset();
        int length = field.length();
        if (Sortable.isNull(bytes, from, length)) {
            into.setNull(row);
            return;
        }
        switch (field.storage()) {
            case ALPHA -> header.text.set(bytes, from, StoredText.endAtZero(bytes, from, from + length), into, row);
            case INTEGER -> ((LongVector) into).set(row, Sortable.integer(bytes, from, length));
            case LOGICAL -> ((LongVector) into).set(row, Sortable.integer(bytes, from, length) == 0 ? 0 : 1);
            case NUMBER -> ((DoubleVector) into).set(row, withoutNoise(Sortable.real(bytes, from)));
            case DATE ->
                ((LongVector) into).set(row, Days.checked(Sortable.integer(bytes, from, length) - Days.BORLAND_EPOCH));
            case TIME -> ((LongVector) into).set(row, Days.microsOfDay(Sortable.integer(bytes, from, length)));
            case TIMESTAMP -> ((LongVector) into).set(row, Days.borlandMicros(Sortable.real(bytes, from)));
            case BCD -> into.setBoxed(row, decimal(bytes, from, field));
            case BYTES -> ((BytesVector) into).set(row, bytes, from, from + length);
            case MEMO, BLOB, GRAPHIC -> readBlob(field, blobs.read(block, from, length), into, row);
        }
    }

    private static double withoutNoise(double value) {
        boolean isShort = Math.abs(value) < 1e11 && Math.rint(value * 1e4) / 1e4 == value;
        return isShort || !Double.isFinite(value)
                ? value
                : new BigDecimal(value).round(DIGITS).doubleValue();
    }

    /** A byte of sign and places, then 32 digits, inverted if negative. Those past Paradox's precision may be no digits. */
    private static @Nullable BigDecimal decimal(byte[] bytes, int from, Field field) {
        if ((bytes[from] & 0xC0) == 0) {
            return null;
        }
        boolean negative = bytes[from] >= 0;
        int count = 2 * (field.length() - 1);
        StringBuilder digits = new StringBuilder(negative ? "-0" : "0");
        for (int i = 0; i < count; i++) {
            int digit = (bytes[from + 1 + i / 2] >> (i % 2 == 0 ? 4 : 0) ^ (negative ? 0xF : 0)) & 0xF;
            if (digit > 9 && i < count - field.size()) {
                throw new BadValue(HexFormat.of().formatHex(bytes, from, from + field.length()), "a BCD number");
            }
            if (digit > 9) {
                break;
            }
            digits.append(i == count - field.size() ? "." : "").append(digit);
        }
        return new BigDecimal(digits.toString()).stripTrailingZeros();
    }

    private void readBlob(Field field, byte[] value, Vector into, int row) {
        int from = field.storage() == Field.Storage.GRAPHIC ? GRAPHIC_LEAD : 0;
        if (value.length <= from) {
            into.setNull(row);
        } else if (field.storage() == Field.Storage.MEMO) {
            header.text.set(value, 0, value.length, into, row);
        } else {
            ((BytesVector) into).set(row, value, from, value.length);
        }
    }

    @Override
    public double progress() {
        return Math.min(1, (double) number / header.records);
    }

    @Override
    public void close() throws IOException {
        try (table) {
            blobs.close();
        }
    }
}
