package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The packages of a folder as it changes. A file that turns invalid keeps its last good version. */
public final class PackageSet {
    private final PackageFolder folder;
    private final PackageCompiler compiler;
    private final Map<Path, String> stamps = new HashMap<>();
    private final Map<Path, DataPackage> good = new TreeMap<>();
    private final Map<Path, PumphouseException> problems = new TreeMap<>();

    public PackageSet(PackageFolder folder, PackageCompiler compiler) {
        this.folder = folder;
        this.compiler = compiler;
    }

    /** Reads what has changed, and says whether anything had. */
    public synchronized boolean refresh() {
        List<Path> files = folder.files();
        Set<Path> present = new HashSet<>(files);
        boolean changed = stamps.keySet().retainAll(present);
        good.keySet().retainAll(present);
        problems.keySet().retainAll(present);
        for (Path file : files) {
            String stamp = stamp(file);
            if (!stamp.equals(stamps.put(file, stamp))) {
                load(file);
                changed = true;
            }
        }
        if (changed) {
            // A clash may have been mended in the other file.
            List.copyOf(problems.keySet()).forEach(this::load);
        }
        return changed;
    }

    public synchronized List<DataPackage> packages() {
        return List.copyOf(good.values());
    }

    public List<String> queues() {
        return packages().stream().flatMap(pack -> pack.queues().stream()).toList();
    }

    /** What is wrong with each invalid file. */
    public synchronized List<PumphouseException> problems() {
        return List.copyOf(problems.values());
    }

    private void load(Path file) {
        try {
            DataPackage loaded = compiler.compile(PackageSource.read(file));
            checkAgainstOthers(loaded, file);
            good.put(file, loaded);
            problems.remove(file);
        } catch (PumphouseException e) {
            problems.put(file, e);
        }
    }

    private void checkAgainstOthers(DataPackage loaded, Path file) {
        Map<String, String> ownerByQueue = new HashMap<>();
        good.forEach((otherFile, other) -> {
            if (!otherFile.equals(file)) {
                if (other.name().equals(loaded.name())) {
                    throw PackageFolder.sameName(loaded.name(), file, otherFile);
                }
                other.queues().forEach(queue -> ownerByQueue.put(queue, other.name()));
            }
        });
        for (DataPackage.DeclaredTrigger declared : loaded.triggers()) {
            String queue = declared.trigger().queue();
            String owner = ownerByQueue.put(queue, loaded.name());
            if (owner != null) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        declared.location(),
                        "the queue '" + queue + "' already starts the package '" + owner
                                + "'; give each trigger a queue of its own");
            }
        }
    }

    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size() + " " + attributes.fileKey();
        } catch (IOException e) {
            return e.toString();
        }
    }
}
