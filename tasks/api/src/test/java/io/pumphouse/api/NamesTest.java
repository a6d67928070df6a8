package io.pumphouse.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void foldsCaseSpacesAndPunctuationButNotCurrency() {
        assertThat(Names.fold("Cost Centre")).isEqualTo(Names.fold("cost_centre"));
        assertThat(Names.fold("Cafe\u0301")).isEqualTo(Names.fold("CAFÉ"));
        assertThat(Names.fold("net €")).isNotEqualTo(Names.fold("net $"));
        assertThat(Names.fold("#")).isNotEqualTo(Names.fold("%"));
    }

    @Test
    void suggestsTheNearestNameOrListsThem() {
        List<String> known = List.of("invoice", "amount");
        assertThat(Names.suggest("invocie", known)).isEqualTo("did you mean 'invoice'?");
        assertThat(Names.suggest("region", known)).isEqualTo("use one of invoice, amount");
    }
}
