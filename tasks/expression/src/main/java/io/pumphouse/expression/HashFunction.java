package io.pumphouse.expression;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Vector;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests of a string's UTF-8 or of a binary value, as lower-case hex. */
enum HashFunction implements Builtin {
    MD5("MD5"),
    SHA256("SHA-256");

    private final String algorithm;

    HashFunction(String algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    public String parameters() {
        return "text";
    }

    @Override
    public Operand bind(Call call) {
        return Operand.strict(Type.STRING, this::digest, call.bytes(0));
    }

    private void digest(Frame frame, Vector[] inputs, Vector output) {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw PumphouseException.of(e);
        }
        BytesVector values = (BytesVector) inputs[0];
        for (int row = 0; row < frame.size(); row++) {
            if (!output.isNull(row)) {
                digest.update(values.data(), values.start(row), values.length(row));
                output.setBoxed(row, HexFormat.of().formatHex(digest.digest()));
            }
        }
    }
}
