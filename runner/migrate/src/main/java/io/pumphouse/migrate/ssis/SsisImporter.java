package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.Importer;
import io.pumphouse.migrate.Migration;
import io.pumphouse.migrate.draft.Drafts;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Converts SSIS packages: one by one, by the project, or from a deployment archive. */
public final class SsisImporter implements Importer {
    private static final long LARGEST_ARCHIVE = 8L * Migration.LARGEST_FILE;

    @Override
    public Set<String> extensions() {
        return Set.of(".dtsx", ".dtproj", ".ispac");
    }

    @Override
    public void convert(Path file, Drafts drafts) throws IOException {
        if (Project.endsIn(file.toString(), ".ispac")) {
            convertArchive(file, drafts);
            return;
        }
        Path folder = file.resolveSibling("").normalize();
        List<String> names;
        try (Stream<Path> files = Files.list(folder)) {
            names = files.map(each -> String.valueOf(each.getFileName()))
                    .sorted()
                    .toList();
        }
        Project project = new Project(folder, names, name -> Files.newInputStream(folder.resolve(name)), drafts);
        if (Project.endsIn(file.toString(), ".dtproj")) {
            project.convertAll();
        } else {
            project.convert(String.valueOf(file.getFileName()));
        }
    }

    private static void convertArchive(Path file, Drafts drafts) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            if (zip.stream().mapToLong(ZipEntry::getSize).sum() > LARGEST_ARCHIVE) {
                drafts.refuse(
                        file.toString(),
                        "it unpacks to more than " + (LARGEST_ARCHIVE >> 20) + " MB; split the project");
                return;
            }
            Map<String, ZipEntry> entries = new TreeMap<>();
            zip.stream()
                    .forEach(entry -> entries.put(
                            URLDecoder.decode(
                                    Project.fileName(entry.getName()).replace("+", "%2B"), StandardCharsets.UTF_8),
                            entry));
            new Project(file, List.copyOf(entries.keySet()), name -> zip.getInputStream(entries.get(name)), drafts)
                    .convertAll();
        } catch (ZipException e) {
            drafts.refuse(file.toString(), "it is no zip archive, as an .ispac file is; build the project again");
        }
    }
}
