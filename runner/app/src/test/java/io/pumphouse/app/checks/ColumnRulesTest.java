package io.pumphouse.app.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnRulesTest {
    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
    }

    private String load(String csv, String columns) {
        shop.beside("in.csv", csv);
        return """
                steps:
                  - name: load
                    flow:
                      - name: sent
                        read: { file: in.csv, columns: { %s } }
                      - write: { connection: warehouse, table: good, create: true }
                      - from: sent.errors
                        write: { connection: warehouse, table: bad, create: true }
                """.formatted(columns);
    }

    private List<String> faults() {
        return shop.lines("select error_message from bad order by error_row");
    }

    @Test
    void tellsAllOfARowsFaultsAtOnce() {
        shop.succeeds(load("""
                code,kind,net,day,who
                AB-1, TRAVEL ,0,2027-01-31,Ann
                ab1,Travle,-0.01,2027-02-01,"  "
                AB-1,,x,,Bo
                ÄB-2,Rent,100.001,2026-01-01,NA
                """, """
                code: { pattern: '\\p{Lu}{2}-\\d', unique: true }, kind: { allowed: [Travel, Rent] }, \
                net: { type: decimal, min: 0, max: 100, required: true }, day: { type: date, max: 2027-01-31 }, \
                who: { required: true, nulls: [NA], hint: name who spent it }"""));

        assertThat(shop.lines("select code, kind from good")).containsExactly("AB-1|Travel");
        assertThat(faults()).hasSize(3);
        assertThat(faults().get(0))
                .contains(
                        "'ab1' is not in the right form",
                        "'Travle' is not an allowed value; did you mean 'Travel'",
                        "'-0.01' is below the least allowed, 0",
                        "'2027-02-01' is after the latest allowed, 2027-01-31",
                        "there is no value, and one is required; name who spent it");
        assertThat(faults().get(1)).contains("'AB-1' is also in row 2", "'x'").doesNotContain("required");
        assertThat(faults().get(2))
                .contains("'100.001' is above the most allowed, 100", "required")
                .doesNotContain("form");
    }

    @Test
    void comparesValuesAndNotSpellings() {
        shop.succeeds(load(
                "region,n,rate\na,1,0.13\nb,1,0.2\na,01,1\na,,0.1\na,,0.125\na,3,1\n",
                "n: { type: int, uniqueWithin: [region], allowed: [1, 2] }, rate: { type: decimal, min: 0.125 }"));
        assertThat(faults())
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("'1' is also in row 2, for region 'a'"),
                        fault -> assertThat(fault).contains("'0.1' is below").doesNotContain("also"),
                        fault -> assertThat(fault).contains("'3' is not an allowed value; use one of 1, 2"));
    }

    @Test
    void refusesRulesThatCannotWork() {
        Map.of(
                        "n: { min: 1 }",
                        "give the column such a 'type'",
                        "n: { type: int, min: 2, max: 1 }",
                        "'min' is above 'max'",
                        "n: { type: date, min: soon }",
                        "'min' must suit the column",
                        "n: { type: int, pattern: x }",
                        "'pattern' needs text",
                        "n: { pattern: '(' }",
                        "not a regular expression",
                        "n: { uniqueWithin: [nn] }",
                        "no column 'nn'",
                        "n: { optional: true, required: true }",
                        "keep one")
                .forEach((columns, words) ->
                        assertThat(shop.fails(load("n,m\n1,2\n", columns))).contains(words));
    }

    @Test
    void stopsAPatternThatBacktracksWithoutEnd() {
        assertThat(shop.fails(load("n,m\n" + "a".repeat(200) + ",1\n", "n: { pattern: '(.*a){20}b' }")))
                .contains("too many steps");
    }
}
