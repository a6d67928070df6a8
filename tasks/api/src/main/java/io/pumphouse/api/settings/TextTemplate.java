package io.pumphouse.api.settings;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.DataType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Text whose {@code ${...}} the task fills in itself. The task can then tell the author's words from a run's values, and
 * keep the values text in HTML, a URL or a selector.
 */
public interface TextTemplate {
    /**
     * A stretch of the author's words, or one value.
     *
     * @param type null for the author's own words
     * @param variable set if the value is that of one variable
     */
    record Piece(
            String text, @Nullable DataType type, @Nullable String variable) {
        public boolean isValue() {
            return type != null;
        }

        /** Whether it is a number or a truth value, which most languages write without quotes. */
        public boolean isBare() {
            return type != null && (type.kind().isNumber() || type.kind() == DataType.Kind.BOOLEAN);
        }
    }

    @FunctionalInterface
    interface Escape {
        /** How to write {@code piece} after the text that has been written so far. */
        String of(Piece piece, String before);
    }

    /** In order. Empty only if the whole text is one expression, and that is null. */
    List<Piece> pieces(Variables variables);

    /** The text, if it has no {@code ${...}}. */
    Optional<String> fixed();

    Location location();

    default Optional<String> find(Variables variables) {
        return pieces(variables).stream().map(Piece::text).reduce(String::concat);
    }

    default String render(Variables variables) {
        return render(variables, (piece, before) -> piece.text());
    }

    /** Passes every piece through {@code escape}, the author's too. */
    default String render(Variables variables, Escape escape) {
        List<Piece> pieces = pieces(variables);
        if (pieces.isEmpty()) {
            throw bad("this setting came out as null; give it a value with REPLACENULL");
        }
        StringBuilder text = new StringBuilder();
        pieces.forEach(piece -> text.append(escape.of(piece, text.toString())));
        return text.toString();
    }

    /** A failure at this setting: the author's if the text is fixed, and else that of the values. */
    default PumphouseException bad(String problem) {
        return new PumphouseException(
                fixed().isPresent() ? ErrorCode.BAD_SETTING : ErrorCode.BAD_PARAMETER, location(), problem);
    }
}
