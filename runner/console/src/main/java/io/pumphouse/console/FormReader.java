package io.pumphouse.console;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Streams a multipart form into a submission, so that its file goes straight to the spool. */
final class FormReader extends MultiPart.AbstractPartsListener {
    private static final int MOST_HEADER_BYTES = 8 << 10;

    private interface Action {
        void run() throws IOException;
    }

    private final MultiPart.Parser parser;
    private final @Nullable String chosenFileName;
    private final Submission submission;
    private final ByteArrayOutputStream field = new ByteArrayOutputStream();
    private long fieldBytes;
    private boolean complete;
    // The parser swallows what its listener throws.
    private @Nullable RuntimeException failure;

    /** {@code chosenFileName} replaces the name that the form gives its file. */
    FormReader(String contentType, @Nullable String chosenFileName, Submission submission) {
        String boundary = MultiPart.extractBoundary(contentType);
        if (boundary == null || boundary.isEmpty()) {
            throw HttpProblem.badMessage("the form's Content-Type has no boundary; let the client set that header");
        }
        this.chosenFileName = chosenFileName;
        this.submission = submission;
        parser = new MultiPart.Parser(boundary, this);
        parser.setPartHeadersMaxLength(MOST_HEADER_BYTES);
    }

    void read(ByteBuffer block) {
        // The parser may hold on to the end of a block, which the caller is about to refill.
        parse(Content.Chunk.from(BufferUtil.copy(block), false));
    }

    void finish() {
        if (!complete) {
            parse(Content.Chunk.EOF);
        }
        if (!complete) {
            throw malformed();
        }
    }

    private void parse(Content.Chunk chunk) {
        parser.parse(chunk);
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void onPartHeaders() {
        attempt(() -> {
            if (getName() == null) {
                throw malformed();
            }
            if (getFileName() != null) {
                submission.startFile(requireNonNullElse(chosenFileName, getFileName()), getName());
            }
        });
    }

    @Override
    public void onPartContent(Content.Chunk chunk) {
        attempt(() -> {
            if (getFileName() != null) {
                submission.appendToFile(chunk.getByteBuffer().slice());
            } else {
                fieldBytes += chunk.remaining();
                Submission.checkParameterBytes(fieldBytes);
                field.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
            }
        });
    }

    @Override
    public void onPart(String name, @Nullable String fileName, HttpFields headers) {
        attempt(() -> {
            RequestReader.refuseEncoded("Content-Transfer-Encoding", headers.get("Content-Transfer-Encoding"));
            if (fileName == null) {
                submission.set(name, RequestReader.text(field));
                field.reset();
            }
        });
    }

    @Override
    public void onComplete() {
        complete = true;
    }

    @Override
    public void onFailure(Throwable cause) {
        failure = requireNonNullElse(failure, malformed());
    }

    private void attempt(Action action) {
        try {
            if (failure == null) {
                action.run();
            }
        } catch (IOException e) {
            failure = new UncheckedIOException(e);
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    private static HttpProblem malformed() {
        return HttpProblem.badMessage("the form is malformed or cut short, so nothing was posted; send it again");
    }
}
