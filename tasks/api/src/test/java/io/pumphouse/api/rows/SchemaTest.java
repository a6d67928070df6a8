package io.pumphouse.api.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.Location;
import io.pumphouse.api.settings.Name;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private final Schema schema = Schema.of(
            new Column("Cost Centre", DataType.CELL),
            new Column("net", DataType.CELL),
            new Column("Net", DataType.CELL));

    @Test
    void findsTheExactNameBeforeALooseOne() {
        assertThat(schema.indexOf(name("Net"))).isEqualTo(2);
        assertThat(schema.indexOf(name("cost_centre"))).isZero();
    }

    @Test
    void refusesANameWithTwoCandidatesOrNone() {
        assertThatThrownBy(() -> schema.indexOf(name("NET")))
                .hasMessageContaining("'net' (column 2) or 'Net' (column 3)");
        assertThatThrownBy(() -> schema.indexOf(name("cost_center")))
                .hasMessageContaining("did you mean 'Cost Centre'?");
    }

    private static Name name(String text) {
        return new Name(text, Location.named("test"));
    }
}
