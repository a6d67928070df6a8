package io.pumphouse.app.crash;

import io.pumphouse.app.WorkerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A real worker, and the ways to stop it from outside. */
record Victim(WorkerProcess worker, Debugger debugger) {
    static Victim start(Path configuration, List<String> jvmOptions) throws Exception {
        Debugger debugger = new Debugger();
        WorkerProcess worker = WorkerProcess.start(
                configuration,
                Stream.concat(jvmOptions.stream(), Stream.of(debugger.jvmOption()))
                        .toArray(String[]::new));
        debugger.attach();
        return new Victim(worker, debugger);
    }

    void release() {
        debugger.release();
    }

    void kill() {
        worker.close();
    }

    void signal(String name) {
        Programs.run("sh", "-c", "kill -" + name + " " + worker.process().pid());
    }

    int awaitExit() {
        Patience.waitFor("the worker to exit").until(() -> !worker.process().isAlive());
        return worker.process().exitValue();
    }
}
