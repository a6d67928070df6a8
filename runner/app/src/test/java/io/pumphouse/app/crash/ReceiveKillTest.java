package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Project;
import io.pumphouse.app.WorkerProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGKILL of a worker, and its broker with it, between a {@code receive} and its checkpoint. */
class ReceiveKillTest {
    @Test
    @SuppressWarnings("try")
    void theResumedRunGetsTheSameMessageAndTheNextRunTheNext(@TempDir Path folder) throws Exception {
        Project project = new Project(folder);
        project.write("pumphouse.yaml", "broker: { port: 0 }\nhttp: { port: 0 }\n");
        project.write("packages/fill.yaml", """
                name: fill
                steps:
                  - { name: table, sql: { connection: warehouse, run: "create table heard (n integer primary key, text text)" } }
                  - { name: one, send: { queue: notes, create: true, text: first } }
                  - { name: two, send: { queue: notes, text: second } }
                """);
        project.write("packages/hear.yaml", """
                name: hear
                triggers: [{ queue: { name: hear } }]
                variables: { note: { type: string } }
                steps:
                  - { name: hear, receive: { queue: notes, into: note, timeout: 1s } }
                  - { name: keep, sql: { connection: warehouse, run: "insert into heard (text) values (:note)" } }
                """);
        Victim victim = Victim.start(project.configuration(), List.of("-XX:TieredStopAtLevel=1"));
        try {
            victim.worker().awaitReady();
            assertThat(project.run("run", "fill").exit()).isZero();
            victim.debugger().arm(Boundary.AFTER_RECEIVE);
            project.run("send", "hear");
            Patience.waitFor("the message to be received").until(victim.debugger()::isHolding);
        } finally {
            victim.kill();
        }

        try (WorkerProcess next = WorkerProcess.start(project.configuration(), "-XX:TieredStopAtLevel=1")
                .awaitReady()) {
            assertThat(project.run("send", "hear", "--wait", "--timeout", "60s").exit())
                    .isZero();
        }
        assertThat(project.column("select text from heard order by n")).containsExactly("first", "second");
    }
}
