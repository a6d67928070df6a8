package io.pumphouse.app.crash;

import io.pumphouse.app.WorkerProcess;
import io.pumphouse.testkit.TestPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.util.Files;
import org.jspecify.annotations.Nullable;

/** What the whole suite shares, until its JVM ends. A test that stops a server starts it again. */
record Servers(TestPostgres postgres, BrokerProcess broker, List<String> quickStart) {
    private static @Nullable Servers shared;

    static synchronized Servers shared() throws IOException {
        if (shared == null) {
            TestPostgres postgres = TestPostgres.startPrivate();
            File folder = Files.newTemporaryFolder();
            List<String> quickStart = archiveClasses(folder.toPath());
            BrokerProcess broker = new BrokerProcess(folder.toPath(), quickStart);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                broker.kill();
                Files.delete(folder);
            }));
            broker.start();
            shared = new Servers(postgres, broker, quickStart);
        }
        return shared;
    }

    /** Archives the libraries' classes that the demo loads, and returns the JVM options that use them. */
    private static List<String> archiveClasses(Path folder) {
        Path classes = folder.resolve("classes");
        String archive = "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
        Programs.run(WorkerProcess.command(List.of("-XX:DumpLoadedClassList=" + classes), "demo")
                .directory(folder.toFile()));
        String jars = Stream.of(WorkerProcess.classPath().split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .collect(Collectors.joining(File.pathSeparator));
        Programs.run(
                Programs.ofJdk("java"), "-Xshare:dump", "-XX:SharedClassListFile=" + classes, archive, "-cp", jars);
        return List.of(archive, "-Xlog:disable", "-XX:-UsePerfData");
    }
}
