package io.pumphouse.engine.model.control;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.engine.yaml.Key;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Sets variables, in order, each from an expression, a query, a file or the environment.")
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

            @Doc("A text file, less its last line end. A list takes its lines.") @Nullable
            FileName file,

            @Doc("An environment variable that the configuration does not use.") @Nullable
            Formula env,

            @Doc("The query's database, or the file's connection.") @Nullable
            Name connection,

            @Doc("The file's encoding.") @Default("UTF-8") Charset encoding,

            @Doc("The value if the query has no row, or the environment variable is not set.") @Key("default") @Nullable
            String fallback) {
        public From {
            if (Stream.of(expression, query, file, env).filter(Objects::nonNull).count() != 1) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "a value has one source; give an expression, or one of query, file, env");
            }
            if (query != null && connection == null) {
                throw new PumphouseException(
                        ErrorCode.MISSING_SETTING, null, "'connection' is missing; name the query's database");
            }
        }
    }
}
