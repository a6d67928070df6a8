package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;

/** Why a value does not convert. {@code problem} follows the quoted value, and ends with the mend. */
record Refusal(ErrorCode code, String problem) {
    static final Refusal ERROR_CELL = new Refusal(
            ErrorCode.BAD_VALUE, "is a spreadsheet's error; mend the cell's formula, or list it under 'nulls'");

    static Refusal isNot(String what) {
        return new Refusal(ErrorCode.BAD_VALUE, "is not " + what + "; mend the value, or list it under 'nulls'");
    }
}
