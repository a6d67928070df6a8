package io.pumphouse.engine.model.control;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Flatten;

@Doc("Holds steps, so that they share variables, a time limit, handlers or a transaction.")
@Example("""
        steps:
          - name: reload
            group:
              transaction: true
              steps:
                - name: clear
                  sql: { connection: warehouse, run: delete from orders }
                - name: load
                  flow:
                    - read: { connection: inbox, file: orders.csv }
                    - write: { connection: warehouse, table: orders }
        """)
public record GroupSettings(@Doc("What it holds.") @Flatten Body body) {}
