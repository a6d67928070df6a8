package io.pumphouse.app;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import io.pumphouse.app.output.Printable;
import io.pumphouse.engine.run.Runner;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs to standard error. It is set up in code because reading an XML file would slow every start. */
public final class Logging extends ContextAwareBase implements Configurator {
    private static final String OURS = "io.pumphouse";

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        StandardError appender = new StandardError();
        appender.setContext(loggers);
        appender.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.ERROR);
        loggers.getLogger(OURS).setLevel(Level.WARN);
        // It warns at each failed FTP connection, which is reported in plainer words anyway.
        loggers.getLogger("org.apache.camel.support.task").setLevel(Level.ERROR);
        // It warns about ports and farewells after uploads that went well.
        loggers.getLogger("org.apache.ftpserver.impl").setLevel(Level.ERROR);
        // It takes a database's restart for a wrong pool setting, once for each connection.
        loggers.getLogger("com.zaxxer.hikari.pool.PoolBase").setLevel(Level.ERROR);
        // It logs the failures that it also throws.
        loggers.getLogger("io.javalin").setLevel(Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** For a worker, whose log is all that an operator sees of it. */
    public static void logEachRun() {
        setLevels(Level.INFO, Level.WARN);
    }

    public static void logDetails() {
        setLevels(Level.DEBUG, Level.WARN);
    }

    private static void setLevels(Level ours, Level libraries) {
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        if (!ours.isGreaterOrEqual(loggers.getLogger(OURS).getLevel())) {
            loggers.getLogger(OURS).setLevel(ours);
            loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(libraries);
        }
    }

    private static final class StandardError extends AppenderBase<ILoggingEvent> {
        @Override
        protected void append(ILoggingEvent event) {
            String run = event.getMDCPropertyMap().get(Runner.LOG_RUN);
            System.err.print(Instant.ofEpochMilli(event.getTimeStamp()) + " " + event.getLevel()
                    + (run == null ? " " : " [" + run + "] ") + Printable.line(event.getFormattedMessage())
                    + failure(event));
        }

        /** A library's stack trace is shown only with the details, since it comes with every outage and wrong setting. */
        private static String failure(ILoggingEvent event) {
            IThrowableProxy failure = event.getThrowableProxy();
            if (failure == null) {
                return "\n";
            }
            return event.getLoggerName().startsWith(OURS)
                            || LoggerFactory.getLogger(OURS).isDebugEnabled()
                    ? "\n" + ThrowableProxyUtil.asString(failure)
                    : ": " + Printable.line(requireNonNullElse(failure.getMessage(), failure.getClassName())) + "\n";
        }
    }
}
