package io.pumphouse.files.parts;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.sheet.Book;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.security.GeneralSecurityException;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Office's older container, which holds an xls workbook, or a newer workbook that has a password. */
public final class CompoundFile {
    @FunctionalInterface
    public interface Work<T> {
        T apply(DirectoryNode root) throws IOException, GeneralSecurityException;
    }

    private CompoundFile() {}

    /** POI meets a damaged file with exceptions of many kinds, which all become one plain failure here. */
    public static <T> T read(LocalFile file, Work<T> work) {
        try (POIFSFileSystem container = new POIFSFileSystem(file.path().toFile(), true)) {
            return work.apply(container.getRoot());
        } catch (PumphouseException e) {
            throw e;
        } catch (UncheckedIOException e) {
            throw PumphouseException.of(e);
        } catch (ClosedByInterruptException e) {
            throw PumphouseException.of(new InterruptedException());
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw Book.damaged(file, "it starts as an .xls file or a locked one does, but is cut short or garbled");
        }
    }
}
