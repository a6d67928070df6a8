package io.pumphouse.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The files that came with failed messages, in parts, so that any size passes through little memory. */
record Attachments(CatalogDatabase database, GroupCommit writes) {
    private static final int PART_BYTES = 1 << 20;

    void keep(String run, Path file) throws IOException {
        long size = Files.size(file);
        try (InputStream in = Files.newInputStream(file)) {
            for (int part = 0; (long) part * PART_BYTES < size; part++) {
                Object[] values = {run, part, in.readNBytes(PART_BYTES)};
                writes.commit(sql -> sql.update(
                        "insert into pumphouse_attachments values (?, ?, ?) on conflict do nothing", values));
            }
        }
    }

    void restore(String run, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            int next = 0;
            for (Optional<byte[]> bytes = part(run, next); bytes.isPresent(); bytes = part(run, ++next)) {
                out.write(bytes.get());
            }
        }
    }

    private Optional<byte[]> part(String run, int part) {
        return database.read(sql -> sql
                .query(
                        "select bytes from pumphouse_attachments where run = ? and part = ?",
                        row -> row.getBytes(1),
                        run,
                        part)
                .stream()
                .findFirst());
    }
}
