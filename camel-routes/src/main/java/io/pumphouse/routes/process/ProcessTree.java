package io.pumphouse.routes.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Starts a program so that all that it starts can be found, and ends them all. */
final class ProcessTree {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);
    private static final int STATE_FIELD = 0;
    private static final int SESSION_FIELD = 3;

    private ProcessTree() {}

    /** On Linux the program leads a new session, which still holds a process whose parent has gone. */
    static Process start(ProcessBuilder builder, List<String> words) throws IOException {
        List<String> command = new ArrayList<>(words);
        Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(file -> Files.isExecutable(Path.of(file)))
                .findFirst()
                .ifPresent(file -> command.add(0, file));
        return builder.command(command).start();
    }

    /** Asks them to end, and soon kills those that have not. */
    static void end(Process root) {
        Set<ProcessHandle> members = new LinkedHashSet<>(List.of(root.toHandle()));
        update(members, root);
        members.forEach(ProcessHandle::destroy);
        long asked = System.nanoTime();
        while (!members.isEmpty() && System.nanoTime() - asked < 2 * GRACE.toNanos()) {
            LockSupport.parkNanos(LOOK_AGAIN.toNanos());
            update(members, root);
            if (System.nanoTime() - asked > GRACE.toNanos()) {
                members.forEach(ProcessHandle::destroyForcibly);
            }
        }
        members.forEach(ProcessHandle::destroyForcibly);
    }

    private static void update(Set<ProcessHandle> members, Process root) {
        Optional<String> wanted = Optional.of(Long.toString(root.pid()));
        if (root.isAlive()) {
            root.descendants().forEach(members::add);
        }
        members.addAll(ProcessHandle.allProcesses()
                .filter(process -> field(process, SESSION_FIELD).equals(wanted)
                        || process.parent().filter(members::contains).isPresent())
                .toList());
        // Java takes a process that nobody has waited for to be alive.
        members.removeIf(
                process -> !process.isAlive() || field(process, STATE_FIELD).equals(Optional.of("Z")));
    }

    /** One of the fields that follow the name in Linux's account of a process. */
    private static Optional<String> field(ProcessHandle process, int index) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"), ISO_8859_1);
            return Stream.of(stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
                    .skip(index)
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
