package io.pumphouse.files.dbase;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;

/** Writes the .dbt file of a dBase III table: a block that counts the blocks, and then each memo from a block's start. */
final class MemoWriter implements Closeable {
    static final int POINTER_BYTES = 10;

    private static final int VERSION_AT = 16;

    private final FileChannel channel;
    private int nextBlock = 1;

    MemoWriter(LocalFile table) throws IOException {
        LocalFile memos = table.companion("dbt")
                .orElseThrow(() -> InputFiles.failure(
                        ErrorCode.BAD_SETTING,
                        table,
                        "long text needs a memo file beside the table; write a plain .dbf file, or another format"));
        channel = FileChannel.open(
                memos.path(),
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE);
    }

    /** Adds the memo, and puts its block's number in the record's field. */
    void add(byte[] memo, byte[] record, int at) throws IOException {
        byte[] pointer = Integer.toString(nextBlock).getBytes(US_ASCII);
        System.arraycopy(pointer, 0, record, at + POINTER_BYTES - pointer.length, pointer.length);
        int blocks = (memo.length + 1) / Memos.USUAL_BLOCK + 1;
        write(
                ByteBuffer.allocate(blocks * Memos.USUAL_BLOCK)
                        .put(memo)
                        .put(Header.END_OF_FILE)
                        .put(Header.END_OF_FILE)
                        .clear(),
                nextBlock);
        nextBlock = Math.addExact(nextBlock, blocks);
    }

    private void write(ByteBuffer blocks, long first) throws IOException {
        while (blocks.hasRemaining()) {
            channel.write(blocks, first * Memos.USUAL_BLOCK + blocks.position());
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            write(
                    ByteBuffer.allocate(Memos.USUAL_BLOCK)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(0, nextBlock)
                            .put(VERSION_AT, (byte) 3),
                    0);
        }
    }
}
