package io.pumphouse.api.format;

/** A format that holds a file of another format, as zip and gzip do. */
public interface Packing extends FileFormat {
    /** This packing round a file that the user says is of the format {@code inner}. */
    FileFormat around(FileFormat inner);
}
