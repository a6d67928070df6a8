package io.pumphouse.files.dbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.StoredText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table says of itself. */
final class Header {
    static final byte END_OF_FIELDS = 0x0D;
    static final byte END_OF_FILE = 0x1A;
    static final int DRIVER_AT = 29;

    private static final int DBASE_2_BYTES = 521;
    private static final int ENCRYPTED_AT = 15;
    private static final int FLAGS_AT = 18;
    private static final int NULLABLE = 0x02;

    final int version;
    final Dialect dialect;
    final long records;
    final int bytes;
    final int recordBytes;
    final StoredText text;
    final List<Field> fields = new ArrayList<>();
    /** Where a record's hidden flags start and end. */
    int flagsStart;

    int flagsEnd;

    Header(BinaryFile table, @Nullable Charset declared) throws IOException {
        Dialect found = Dialect.of(new Specimen(table.file()).head());
        if (found == null) {
            throw table.damaged("it does not start as a dBase table does");
        }
        dialect = found;
        ByteBuffer start = table.read(0, 32);
        version = start.get(0) & 0xFF;
        boolean second = dialect == Dialect.DBASE_2;
        records = second ? start.getChar(1) : Integer.toUnsignedLong(start.getInt(4));
        bytes = second ? DBASE_2_BYTES : start.getChar(8);
        recordBytes = start.getChar(second ? 6 : 10);
        if (!second && start.get(ENCRYPTED_AT) == 1) {
            throw InputFiles.unsupported(table.file(), "an encrypted dBase table");
        }
        if (bytes < dialect.firstDescriptor + dialect.descriptorBytes) {
            throw table.damaged("its header has no room for a field");
        }
        byte[] header = table.read(0, bytes).array();
        text = new StoredText(declared != null ? declared : encoding(table.file(), header));
        readFields(table, header);
    }

    private Charset encoding(LocalFile file, byte[] header) throws IOException {
        Charset found = CodePages.ofCompanion(file);
        if (found == null && dialect != Dialect.DBASE_2) {
            found = CodePages.ofDriver(header[DRIVER_AT] & 0xFF);
        }
        if (found == null && dialect == Dialect.DBASE_7) {
            found = CodePages.named(new String(header, 32, StoredText.endAtZero(header, 32, 64) - 32, ISO_8859_1));
        }
        return requireNonNullElse(found, UTF_8);
    }

    private void readFields(BinaryFile table, byte[] header) {
        List<Integer> descriptors = new ArrayList<>();
        for (int at = dialect.firstDescriptor;
                at + dialect.descriptorBytes <= bytes && header[at] != END_OF_FIELDS && header[at] != 0;
                at += dialect.descriptorBytes) {
            descriptors.add(at);
        }
        // Clipper and FoxPro keep the high byte of a long text field's length where a number has its places.
        boolean longText = 1
                        + descriptors.stream()
                                .mapToInt(at -> length(header, at, true))
                                .sum()
                == recordBytes;
        boolean hasFlags = descriptors.stream().anyMatch(at -> header[at + dialect.typeAt] == '0');
        int offset = 1;
        int bits = 0;
        for (int at : descriptors) {
            char letter = (char) (header[at + dialect.typeAt] & 0xFF);
            int length = length(header, at, longText);
            if (letter == '0') {
                flagsStart = offset;
                flagsEnd = offset + length;
            } else {
                String name = text.name(table.file(), header, at, dialect.typeAt);
                Field.Storage storage = Field.Storage.of(letter, length, header[at + dialect.placesAt], dialect);
                if (storage == null) {
                    throw table.damaged("its field " + RowErrors.quote(name) + " is of the unknown type "
                            + RowErrors.quote(letter + "(" + length + ")"));
                }
                int shortBit = hasFlags && (letter == 'V' || letter == 'Q') ? bits++ : -1;
                int nullBit = hasFlags && (header[at + FLAGS_AT] & NULLABLE) != 0 ? bits++ : -1;
                fields.add(new Field(name, storage, offset, length, shortBit, nullBit));
            }
            offset += length;
        }
        // A few programs pad each record with one byte.
        if (offset > recordBytes || offset + 1 < recordBytes || bits > 8 * (flagsEnd - flagsStart)) {
            throw table.damaged("its fields do not add up to its records' length");
        }
    }

    private int length(byte[] header, int descriptor, boolean longText) {
        int high = longText && header[descriptor + dialect.typeAt] == 'C' ? header[descriptor + dialect.placesAt] : 0;
        return (high & 0xFF) << 8 | (header[descriptor + dialect.lengthAt] & 0xFF);
    }

    boolean isFoxPro() {
        return dialect == Dialect.VISUAL_FOXPRO || version == 0xF5;
    }
}
