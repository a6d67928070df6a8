package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;

/** String kernels that work on the UTF-8 bytes. All but concatenation point into their input and copy nothing. */
final class Spans {
    /** Points one row of {@code output} at a part of the same row of {@code text}. */
    @FunctionalInterface
    private interface Cut {
        void apply(BytesVector text, int row, long first, long second, BytesVector output);
    }

    private Spans() {}

    static Operand trim(Operand text, boolean leading, boolean trailing) {
        return Operand.of(Type.STRING, (frame, inputs) -> trim(frame, inputs, leading, trailing), text);
    }

    private static Vector trim(Frame frame, Vector[] inputs, boolean leading, boolean trailing) {
        BytesVector text = (BytesVector) inputs[0];
        BytesVector output = view(frame, inputs);
        byte[] bytes = text.data();
        for (int row = 0; row < frame.size(); row++) {
            if (output.isNull(row)) {
                continue;
            }
            int start = text.start(row);
            int end = text.end(row);
            while (leading && start < end && bytes[start] == ' ') {
                start++;
            }
            while (trailing && start < end && bytes[end - 1] == ' ') {
                end--;
            }
            output.setSpan(row, start, end);
        }
        return output;
    }

    static Operand left(Call call) {
        return cut(call, Spans::substring, Operand.constant(Type.INT, 1), call.integer(1));
    }

    static Operand right(Call call) {
        Cut cut = (text, row, unused, length, output) ->
                substring(text, row, Math.max(1, characters(text, row) - length + 1), length, output);
        return cut(call, cut, Operand.constant(Type.INT, 1), call.integer(1));
    }

    static Operand substring(Call call) {
        return cut(call, Spans::substring, call.integer(1), call.integer(2));
    }

    private static Operand cut(Call call, Cut cut, Operand starts, Operand lengths) {
        String name = call.label();
        Operand.Body body = (frame, inputs) -> {
            BytesVector output = view(frame, inputs);
            for (int row = 0; row < frame.size(); row++) {
                if (output.isNull(row)) {
                    continue;
                }
                long start = ((LongVector) inputs[1]).get(row);
                long length = ((LongVector) inputs[2]).get(row);
                if (start < 1) {
                    frame.fail(output, row, ErrorCode.OUT_OF_RANGE, Row.tooSmall("the start for " + name, start, 1));
                } else if (length < 0) {
                    frame.fail(output, row, ErrorCode.OUT_OF_RANGE, Row.tooSmall("the length for " + name, length, 0));
                } else {
                    cut.apply((BytesVector) inputs[0], row, start, length, output);
                }
            }
            return output;
        };
        return Operand.of(Type.STRING, body, call.text(0), starts, lengths);
    }

    private static void substring(BytesVector text, int row, long start, long length, BytesVector output) {
        int from = skip(text.data(), text.start(row), text.end(row), start - 1);
        output.setSpan(row, from, skip(text.data(), from, text.end(row), length));
    }

    private static int skip(byte[] bytes, int from, int end, long characters) {
        int position = from;
        for (long skipped = 0; skipped < characters && position < end; skipped++) {
            do {
                position++;
            } while (position < end && isContinuation(bytes[position]));
        }
        return position;
    }

    /** The characters of a string, or the bytes of a binary value. */
    static Operand length(Call call) {
        boolean binary = call.type(0).kind() == DataType.Kind.BINARY;
        Operand.Loop loop = (frame, inputs, output) -> {
            BytesVector value = (BytesVector) inputs[0];
            for (int row = 0; row < frame.size(); row++) {
                if (!output.isNull(row)) {
                    ((LongVector) output).set(row, binary ? value.length(row) : characters(value, row));
                }
            }
        };
        return Operand.strict(Type.INT, loop, call.bytes(0));
    }

    private static int characters(BytesVector text, int row) {
        byte[] bytes = text.data();
        int count = 0;
        for (int i = text.start(row); i < text.end(row); i++) {
            count += isContinuation(bytes[i]) ? 0 : 1;
        }
        return count;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    static Operand concatenate(Call call) {
        if (call.type(0).isCell() && call.type(1).isCell()) {
            // Nothing says whether the two are to be added or joined.
            throw call.undeclared(0, DataType.Kind.DECIMAL);
        }
        return Operand.strict(Type.STRING, Spans::concatenate, call.text(0), call.text(1));
    }

    private static void concatenate(Frame frame, Vector[] inputs, Vector output) {
        BytesVector left = (BytesVector) inputs[0];
        BytesVector right = (BytesVector) inputs[1];
        BytesVector joined = (BytesVector) output;
        for (int row = 0; row < frame.size(); row++) {
            if (!output.isNull(row)) {
                int length = Math.addExact(left.length(row), right.length(row));
                int start = joined.reserve(length);
                System.arraycopy(left.data(), left.start(row), joined.data(), start, left.length(row));
                System.arraycopy(
                        right.data(), right.start(row), joined.data(), start + left.length(row), right.length(row));
                joined.setReserved(row, start + length);
            }
        }
    }

    private static BytesVector view(Frame frame, Vector[] inputs) {
        BytesVector output = new BytesVector(DataType.STRING, frame.size(), ((BytesVector) inputs[0]).data());
        Operand.copyNulls(inputs, output);
        return output;
    }
}
