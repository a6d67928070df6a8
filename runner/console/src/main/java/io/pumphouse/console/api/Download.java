package io.pumphouse.console.api;

import java.io.IOException;
import java.io.InputStream;

/** An answer that a browser saves as a file, and never shows. */
public record Download(String fileName, Content content) {
    public interface Content {
        InputStream open() throws IOException;
    }
}
