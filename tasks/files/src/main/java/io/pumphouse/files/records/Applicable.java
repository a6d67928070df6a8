package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.format.Structure;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.files.InputFiles;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Refuses the settings that a format would otherwise ignore to the user's surprise. */
public final class Applicable {
    /** These say only how another format is spelt or unlocked, so one package may take files of several formats. */
    private static final Set<String> HARMLESS_TO_READ =
            Set.of("encoding", "delimiter", "quote", "escape", "password", "padRows", "fillMerged");

    private Applicable() {}

    /** For a format that has columns and no header row. {@code what} reads as in "this is a dBase table". */
    public static void toRecords(LocalFile file, ReadOptions options, String what, String... settings) {
        Set<String> taken = new HashSet<>(HARMLESS_TO_READ);
        Collections.addAll(taken, settings);
        taken.add("names");
        if ("1".equals(options.layout().sheet())) {
            taken.add("sheet");
        }
        refuseOthers(file, options.layout(), ReadOptions.Layout.AUTOMATIC, what, taken);
        refuseOthers(file, options.structure(), Structure.AUTOMATIC, what, taken);
        refuseOthers(file, options.shaping(), Shaping.NONE, what, taken);
    }

    /** For a sheet or delimited text, which takes none of {@link Structure} but these. */
    public static void toGrid(LocalFile file, ReadOptions options, String what, String... settings) {
        refuseOthers(file, options.structure(), Structure.AUTOMATIC, what, Set.of(settings));
    }

    public static void toWrite(LocalFile file, WriteOptions options, String what, String... settings) {
        Set<String> taken = new HashSet<>(Arrays.asList(settings));
        // Leaving out a header that there never was is harmless.
        Collections.addAll(taken, "format", "header");
        refuseOthers(file, options, WriteOptions.STANDARD, what, taken);
    }

    private static <R extends Record> void refuseOthers(
            LocalFile file, R given, R standard, String what, Set<String> taken) {
        Choices.firstChanged(given, standard, taken).ifPresent(setting -> {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING,
                    file,
                    "this is " + what + ", to which '" + setting + "' does not apply; leave it out");
        });
    }
}
