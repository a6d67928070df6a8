package io.pumphouse.files.parts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.sheet.Book;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The zip file that holds a workbook's parts, and the links between them. */
public final class Archive implements AutoCloseable {
    private final LocalFile file;
    private final ZipFile zip;

    /** {@code type} is the last word of the link's type, which the usual and the strict form share. */
    public record Link(String id, String type, String part) {}

    /** Opens an Excel workbook, with its password if it has one. */
    public static Archive unlock(LocalFile file, @Nullable String password) {
        if (!new Specimen(file).head().startsWith(InputFiles.OFFICE_CONTAINER)) {
            return new Archive(file);
        }
        File plain = Passwords.decryptPackage(file, password).toFile();
        try {
            return new Archive(file, plain, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
        } finally {
            plain.delete();
        }
    }

    public Archive(LocalFile file) {
        this(file, file.path().toFile(), ZipFile.OPEN_READ);
    }

    private Archive(LocalFile file, File bytes, int mode) {
        this.file = file;
        InputFiles.size(file);
        try {
            // Every byte is valid in this encoding, and the parts that matter have ASCII names.
            zip = new ZipFile(bytes, mode, ISO_8859_1);
        } catch (ZipException | EOFException e) {
            throw InputFiles.failure(
                    ErrorCode.UNREADABLE_FILE,
                    file,
                    "this seems to be a workbook or zip archive that is cut short, damaged or locked with a password;"
                            + " send it again, whole and unlocked");
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    public LocalFile file() {
        return file;
    }

    public boolean has(String part) {
        return find(part) != null;
    }

    private @Nullable ZipEntry find(String part) {
        ZipEntry exact = zip.getEntry(part);
        if (exact != null) {
            return exact;
        }
        return zip.stream()
                .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(part))
                .findFirst()
                .orElse(null);
    }

    /** The part, at its root element. */
    public XmlPart open(String part) {
        return new XmlPart(stream(part));
    }

    public PartStream stream(String part) {
        ZipEntry entry = find(part);
        if (entry == null) {
            throw damaged("its part " + RowErrors.quote(part) + " is missing");
        }
        try {
            return new PartStream(zip.getInputStream(entry), entry, file);
        } catch (IOException e) {
            throw damaged("its part " + RowErrors.quote(part) + " cannot be unpacked");
        }
    }

    /** The links from a part or, given "", from the archive itself. */
    public List<Link> links(String part) {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Link> links = new ArrayList<>();
        if (has(list)) {
            XmlPart xml = open(list);
            while (xml.nextChild()) {
                String type = xml.attribute("Type");
                links.add(new Link(
                        xml.attribute("Id"),
                        type.substring(type.lastIndexOf('/') + 1),
                        resolve(folder, xml.attribute("Target").replace('\\', '/'))));
                xml.skip();
            }
            xml.finish();
        }
        return links;
    }

    private static String resolve(String folder, String target) {
        Deque<String> path = new ArrayDeque<>();
        for (String name : (target.startsWith("/") ? target : folder + target).split("/", -1)) {
            if (name.equals("..")) {
                path.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                path.add(name);
            }
        }
        return String.join("/", path);
    }

    public PumphouseException damaged(String how) {
        return Book.damaged(file, how);
    }

    /** Closes every open part too. */
    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}
