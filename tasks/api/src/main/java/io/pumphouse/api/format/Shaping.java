package io.pumphouse.api.format;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of {@code read} that make plain rows of a sheet or text that was laid out for people. */
public record Shaping(
        @Doc("Reads every sheet whose name fits this pattern, in which * is any text and ? one character.") @Nullable
        String sheets,

        @Doc("How many rows the header takes. A column's headings are joined with spaces.") @Default("1")
        int headerRows,

        @Doc("Further columns that each repeat one cell, such as { period: B2 }.")
        Map<Name, String> cells,

        @Doc("The rows that end the table. They leave by the output 'footer', or are dropped if no node reads it.")
        @Nullable
        Footer footer,

        @Doc("Whether every cell of a merged range has its value, and not only the top left one.") @Default("false")
        boolean fillMerged,

        @Doc("Columns in which an empty cell repeats the value above it.")
        List<Name> fillDown,

        @Doc("Whether a text row with too few fields ends in nulls, and is not rejected.") @Default("false")
        boolean padRows) {

    public static final String FOOTER = "footer";
    public static final Shaping NONE = new Shaping(null, 1, Map.of(), null, false, List.of(), false);

    private static final int MOST_HEADER_ROWS = 20;

    public Shaping {
        if (headerRows < 1 || headerRows > MOST_HEADER_ROWS) {
            throw wrong("'headerRows' is " + headerRows + "; give 1 to " + MOST_HEADER_ROWS);
        }
    }

    public record Footer(
            @Doc("How many of the last rows, not counting empty ones.") @Shorthand @Nullable
            Integer rows,

            @Doc("The first words of the footer's first row, such as Total, in any letter case.") @Nullable
            String startsWith) {
        public static final int MOST_ROWS = 1000;

        public Footer {
            if ((rows == null) == (startsWith == null || startsWith.isBlank())) {
                throw wrong("'footer' must say where it starts; give either 'rows' or 'startsWith'");
            }
            if (rows != null && (rows < 1 || rows > MOST_ROWS)) {
                throw wrong("a footer cannot have " + rows + " rows; give 1 to " + MOST_ROWS);
            }
        }
    }

    /** The further outputs that these settings ask for. */
    public List<String> outputs() {
        return footer == null ? List.of() : List.of(FOOTER);
    }

    private static PumphouseException wrong(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}
