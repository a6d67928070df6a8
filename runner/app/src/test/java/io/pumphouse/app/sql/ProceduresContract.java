package io.pumphouse.app.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What {@code sql}, {@code apply} and {@code read} do on a database that has stored procedures. */
abstract class ProceduresContract extends StatementsContract {
    /**
     * A script that makes {@code restock(in id, inout n, out half)}, which adds a row, refuses 13 and doubles n;
     * {@code put(id, n)}, which calls it; the function {@code twice(n)}; and {@code above(n)}, which gives ids.
     */
    abstract String routines();

    abstract String readingAbove();

    @Test
    final void callsProcedures() {
        shop.succeeds(pack("run: |\n" + routines().indent(2), "a"));

        assertThat(shown("call: restock(7, :a, :d)\ninOut: [a]\nout: [d]", "[a, d]"))
                .isEqualTo("10,2.5");
        assertThat(shown("call: twice(:a)\nreturns: b", "b")).isEqualTo("10");
        assertThat(shop.fails(pack("call: restock(8, :a, :b)\ninOut: [a]\nout: [b]", "b")))
                .contains("'b' cannot take this value");

        shop.beside("in.csv", "op,id,n\ncall,12,9\ncall,13,9\nchange,12,1\n");
        assertThat(shop.fails(applying(0, "  call: call put(:id, :n)"))).contains("row 3", "unlucky");
        shop.succeeds(applying(1, "  call: call put(:id, :n)"));
        assertThat(shop.lines("select id, n from stock order by id")).containsExactly("7|5", "12|10");

        shop.succeeds("""
                variables: { least: { type: int, value: 6 } }
                steps:
                  - name: copy
                    flow:
                      - read: { connection: warehouse, query: "%s" }
                      - write: { connection: warehouse, table: found, create: true }
                """.formatted(readingAbove()));
        assertThat(shop.lines("select id from found")).containsExactly("12");
    }
}
