package io.pumphouse.engine.model.control;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.Key;
import java.util.Map;

@Doc("Repeats its steps while a condition holds.")
@Example("""
        variables:
          total: { type: long, value: 0 }
        steps:
          - name: count
            for:
              start: { i: 1 }
              while: i <= 10
              next: { i: i + 1 }
              steps:
                - name: add
                  set: { total: total + i }
        """)
public record ForSettings(
        @Doc("Variables to set before the first round. One that is not declared becomes the loop's own.")
        Map<Name, Formula> start,

        @Doc("Tested before each round.") @Key("while") Formula condition,
        @Doc("Variables to set after each round.") Map<Name, Formula> next,
        @Doc("What it repeats.") @Flatten Body body) {}
