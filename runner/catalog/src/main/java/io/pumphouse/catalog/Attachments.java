package io.pumphouse.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Runs' reports and the files that came with failed messages, in parts, so that any size passes through little memory. */
record Attachments(CatalogDatabase database, GroupCommit writes) {
    private static final int PART_BYTES = 1 << 20;

    void keep(String run, String name, Path file) throws IOException {
        long size = Files.size(file);
        try (InputStream in = Files.newInputStream(file)) {
            for (int part = 0; (long) part * PART_BYTES < size; part++) {
                Object[] values = {run, name, part, in.readNBytes(PART_BYTES)};
                writes.commit(sql -> sql.update(
                        "insert into pumphouse_attachments values (?, ?, ?, ?) on conflict do nothing", values));
            }
        }
    }

    void replace(String run, String name, Path file) throws IOException {
        writes.commit(sql -> sql.update("delete from pumphouse_attachments where run = ? and name = ?", run, name));
        keep(run, name, file);
    }

    void restore(String run, String name, OutputStream out) throws IOException {
        int next = 0;
        for (Optional<byte[]> bytes = part(run, name, next); bytes.isPresent(); bytes = part(run, name, ++next)) {
            out.write(bytes.get());
        }
    }

    private Optional<byte[]> part(String run, String name, int part) {
        return database.read(sql -> sql
                .query(
                        "select bytes from pumphouse_attachments where run = ? and name = ? and part = ?",
                        row -> row.getBytes(1),
                        run,
                        name,
                        part)
                .stream()
                .findFirst());
    }
}
