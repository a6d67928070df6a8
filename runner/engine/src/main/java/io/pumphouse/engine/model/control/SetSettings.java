package io.pumphouse.engine.model.control;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Holds;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.engine.yaml.Key;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Sets variables, in order, each from an expression, a query, a file, a cell or the environment.")
@Example("""
        variables:
          customers: long
          label: string
          note: string
          site: string
        steps:
          - name: prepare
            set:
              customers: { connection: warehouse, query: select count(*) from customers }
              label: "customers > 100 ? 'many' : 'few'"
              note: { connection: inbox, file: notes/a.txt }
              site: { env: SITE_NAME, default: head office }
        """)
public record SetSettings(
        @Doc("Where each variable's value comes from.") @Shorthand
        Map<Name, From> variables) {
    public SetSettings {
        if (variables.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING, null, "this sets nothing; write it as in set: { total: total + 1 }");
        }
    }

    public record From(
            @Doc("An expression.") @Shorthand @Nullable Formula expression,

            @Doc("A query of one row and column or, for a list or rowset, of any.") @Nullable
            Sql query,

            @Doc(
                    "A text file, less its last line end, or a list of its lines. With 'cell', a workbook or delimited text.")
            @Nullable
            FileName file,

            @Doc("An environment variable that the configuration does not use.") @Holds(Holds.Kind.TEXT) @Nullable
            Formula env,

            @Doc("The query's database, or the file's connection.") @Nullable
            Name connection,

            @Doc("The file's encoding.") @Default("UTF-8") Charset encoding,

            @Doc("The value if the query has no row, or the environment variable is not set.") @Key("default") @Nullable
            String fallback,

            @Doc("Which cell of the file, if not its whole text.") @Flatten
            Cell cell) {
        public From {
            if (Choices.given(expression, query, file, env) != 1) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "a value has one source; give an expression, or one of query, file, env");
            }
            if (cell.cell() != null && file == null) {
                throw new PumphouseException(
                        ErrorCode.MISSING_SETTING, null, "'file' is missing; name the file that has the cell");
            }
            if (query != null && connection == null) {
                throw new PumphouseException(
                        ErrorCode.MISSING_SETTING, null, "'connection' is missing; name the query's database");
            }
        }
    }

    public record Cell(
            @Doc("The cell of the file to take, such as B2. It must not be empty.") @Nullable
            String cell,

            @Doc("The cell's sheet, if there are several: its name, or a number for its position.") @Nullable
            String sheet,

            @Doc("The file that has the cell, inside a zip archive.") @Nullable
            String entry,

            @Doc("How a date in the cell is spelt, such as MMMM yyyy.") @Nullable
            String format,

            @Doc("Whose decimal mark and month names the cell uses, such as de-DE.") @Nullable
            Locale locale) {
        public Cell {
            if (cell == null && Stream.of(sheet, entry, format, locale).anyMatch(Objects::nonNull)) {
                throw new PumphouseException(
                        ErrorCode.MISSING_SETTING,
                        null,
                        "'sheet', 'entry', 'format' and 'locale' describe a cell; give its address, as in cell: B2");
            }
        }
    }
}
