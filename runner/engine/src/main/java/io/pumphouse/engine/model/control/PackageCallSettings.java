package io.pumphouse.engine.model.control;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.yaml.Yaml;
import java.util.Map;

@Doc("Runs another package as a child run, and waits for it.")
@Example("""
        parameters:
          depth: { type: int, default: 1 }
        variables:
          levels: { type: int, value: 1 }
        steps:
          - name: deeper
            when: depth < 3
            package:
              name: ${@[System::PackageName]}
              with: { depth: "${depth + 1}" }
              outputs: { levels: levels }
          - name: count
            set: { levels: levels + 1 }
        """)
public record PackageCallSettings(
        @Doc("The package's name.") @Shorthand Name name,
        @Doc("Its parameters.") Map<Name, Yaml> with,

        @Doc("Variables to set here, each from one of the child's variables as the child leaves it.")
        Map<Name, Name> outputs) {}
