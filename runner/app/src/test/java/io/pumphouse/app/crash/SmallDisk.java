package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A folder that can be made to refuse writes. Where this user may mount one, it is a small file system that really
 * fills. Elsewhere the worker gets a file size limit of nothing, which fails its writes to every file.
 */
final class SmallDisk implements AutoCloseable {
    private final Path folder;
    private final boolean mounted;

    SmallDisk(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        // The embedded broker takes messages only while 128 MB is free.
        mounted = works("mount", "-t", "tmpfs", "-o", "size=192m", "tmpfs", folder.toString());
        assumeTrue(mounted || works("prlimit", "--version"), "neither mount nor prlimit can fill a disk here");
    }

    private static boolean works(String... command) {
        return Programs.attempt(new ProcessBuilder(command)).exit() == 0;
    }

    void fill(Victim worker) {
        if (mounted) {
            assertThat(works("dd", "if=/dev/zero", "bs=1M", "of=" + folder.resolve("filling")))
                    .isFalse();
        } else {
            limit(worker, "0");
        }
    }

    void free(Victim worker) throws IOException {
        if (mounted) {
            Files.delete(folder.resolve("filling"));
        } else {
            limit(worker, "unlimited");
        }
    }

    private static void limit(Victim worker, String bytes) {
        Programs.run("prlimit", "--pid", worker.worker().process().pid(), "--fsize=" + bytes + ":");
    }

    @Override
    public void close() {
        if (mounted) {
            Programs.run("umount", "--lazy", folder);
        }
    }
}
