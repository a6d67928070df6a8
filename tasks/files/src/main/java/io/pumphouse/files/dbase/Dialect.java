package io.pumphouse.files.dbase;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The layouts of a table's header. Each has where its field descriptors start, their size, and places in each. */
enum Dialect {
    DBASE_2(8, 16, 11, 12, 15),
    /** dBase III to 5, FoxBase, FoxPro 2 and Clipper. */
    CLASSIC(32, 32, 11, 16, 17),
    VISUAL_FOXPRO(32, 32, 11, 16, 17),
    DBASE_7(68, 48, 32, 33, 34);

    private static final Set<Integer> CLASSIC_VERSIONS = Set.of(
            0x02, 0x03, 0x04, 0x05, 0x07, 0x43, 0x63, 0x7B, 0x83, 0x87, 0x8B, 0x8E, 0xB3, 0xCB, 0xE5, 0xEB, 0xF5, 0xFB);

    final int firstDescriptor;
    final int descriptorBytes;
    /** The name takes the bytes before this. */
    final int typeAt;

    final int lengthAt;
    final int placesAt;

    Dialect(int firstDescriptor, int descriptorBytes, int typeAt, int lengthAt, int placesAt) {
        this.firstDescriptor = firstDescriptor;
        this.descriptorBytes = descriptorBytes;
        this.typeAt = typeAt;
        this.lengthAt = lengthAt;
        this.placesAt = placesAt;
    }

    /** Null if these first bytes, one to a character, do not start a table. */
    static @Nullable Dialect of(String head) {
        // Some versions are digits or letters, but no text has a date's month and a count's high byte after them.
        if (head.length() < 64 || head.chars().limit(32).noneMatch(value -> value == 0)) {
            return null;
        }
        int version = head.charAt(0);
        if (version == 0x02 && DBASE_2.startsWithField(head)) {
            return DBASE_2;
        }
        if ((version == 0x04 || version == 0x8C) && DBASE_7.startsWithField(head)) {
            return DBASE_7;
        }
        if (head.charAt(2) >= ' ' || !CLASSIC.startsWithField(head)) {
            return null;
        }
        return version >= 0x30 && version <= 0x32 ? VISUAL_FOXPRO : CLASSIC_VERSIONS.contains(version) ? CLASSIC : null;
    }

    boolean hasMemoField(String head) {
        for (int at = firstDescriptor;
                at + descriptorBytes <= head.length() && head.charAt(at) >= ' ';
                at += descriptorBytes) {
            Field.Storage storage = Field.Storage.of(head.charAt(at + typeAt), head.charAt(at + lengthAt), 0, this);
            if (storage != null && storage.isMemo()) {
                return true;
            }
        }
        return false;
    }

    private boolean startsWithField(String head) {
        return head.length() > firstDescriptor + typeAt
                && head.charAt(firstDescriptor) >= ' '
                && "CNFDLMGPBWQVIYT@+O".indexOf(head.charAt(firstDescriptor + typeAt)) >= 0;
    }
}
