package io.pumphouse.app.jobs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads dtexec's flags, which may be cut short. */
public final class DtexecFlags {
    /** What may be left off each follows its bar. */
    private static final List<String> KNOWN = List.of(("F|ile SQ|L D|TS IS|Server Proj|ect Pack|age Set| Par|ameter"
                    + " Conn|ection Conf|igFile Va|lidate L|ogger VL|og Rep|orting Cons|oleLog CheckP|ointing"
                    + " M|axConcurrent X86| Ser|ver U|ser P|assword CallerInfo|")
            .split(" ", -1));

    private static final Pattern VARIABLE =
            Pattern.compile("(?i)\\\\?Package\\.Variables\\[(.+?)]\\.(?:Value|Properties\\[Value])");
    private static final Pattern CONNECTION = Pattern.compile(
            "(?i)\\\\?Package\\.Connections\\[(.+?)]\\.(?:ConnectionString|Properties\\[ConnectionString])");

    private final Job job = new Job();
    private final Deque<String> rest;

    private DtexecFlags(List<String> words) {
        rest = new ArrayDeque<>(words);
    }

    public static Job read(List<String> words) {
        DtexecFlags flags = new DtexecFlags(words);
        while (!flags.rest.isEmpty()) {
            String word = flags.rest.remove();
            if (!word.matches("[-/]\\w+")) {
                throw Job.bad("word " + (words.size() - flags.rest.size())
                        + " is no flag; quote a value that has spaces or a semicolon");
            }
            flags.apply(fullName(word));
        }
        if (flags.job.file.isEmpty() && flags.job.name.isEmpty()) {
            throw Job.bad("no package is named; give /File FILE or /SQL NAME");
        }
        return flags.job;
    }

    private static String fullName(String word) {
        String given = word.substring(1).toLowerCase(Locale.ROOT);
        for (String flag : KNOWN) {
            String full = flag.replace("|", "");
            if (given.length() >= flag.indexOf('|')
                    && full.toLowerCase(Locale.ROOT).startsWith(given)) {
                return "/" + full;
            }
        }
        throw Job.bad(word + " is not supported; remove it. 'pumphouse dtexec --help' lists the flags that are");
    }

    private void apply(String flag) {
        switch (flag) {
            case "/File", "/Project" -> job.file = value(flag);
            case "/SQL", "/DTS", "/ISServer", "/Package" ->
                job.name = value(flag).replaceAll("^.*[\\\\/]|(?i)\\.dtsx$", "");
            case "/Set" -> pair(flag, this::set);
            case "/Parameter" -> pair(flag, this::parameter);
            case "/Connection" -> pair(flag, job.connections::put);
            case "/ConfigFile" -> configurationFile(value(flag));
            case "/Validate" -> job.onlyValidates = true;
            case "/Logger" -> pair(flag, this::logger);
            case "/VLog" -> job.logs.put(hasValue() ? value(flag) : "dtexec.log", "text");
            default -> ignore(flag);
        }
    }

    private void ignore(String flag) {
        String value = !flag.equals("/X86") && (hasValue() || flag.equals("/MaxConcurrent")) ? value(flag) : "";
        if (flag.equals("/CheckPointing") && !value.equalsIgnoreCase("off")) {
            throw Job.bad("/CheckPointing on is not supported; remove it, and resume a run with 'pumphouse retry'");
        }
        if (flag.equals("/MaxConcurrent") && !value.strip().equals("-1")) {
            throw Job.bad("/MaxConcurrent is supported only as -1; set maxParallel in the package");
        }
        job.ignored.add(flag);
    }

    private boolean hasValue() {
        return !rest.isEmpty() && !rest.element().matches("[-/]\\w+");
    }

    private String value(String flag) {
        if (rest.isEmpty()) {
            throw Job.bad(flag + " has no value; give one after it");
        }
        return Job.unquoted(rest.remove());
    }

    private void pair(String flag, BiConsumer<String, String> taker) {
        String text = rest.isEmpty() ? "" : rest.remove();
        String both = text.matches("(?s)\"[^\"]*;[^\"]*\"") ? Job.unquoted(text) : text;
        int cut = both.indexOf(';');
        if (cut < 0) {
            throw Job.bad(
                    flag + " needs a name, a semicolon and a value; quote them, or the shell ends the command there");
        }
        taker.accept(Job.unquoted(both.substring(0, cut)), Job.unquoted(both.substring(cut + 1)));
    }

    private void set(String path, String value) {
        Matcher variable = VARIABLE.matcher(path);
        Matcher connection = CONNECTION.matcher(path);
        if (variable.matches()) {
            job.values.put(variable.group(1), value);
        } else if (connection.matches()) {
            job.connections.put(connection.group(1), value);
        } else {
            throw Job.bad(
                    path + " cannot be set; set \\Package.Variables[NAME].Value, or a connection's ConnectionString");
        }
    }

    private void parameter(String name, String value) {
        if (name.startsWith("$ServerOption::")) {
            job.ignored.add(name);
        } else {
            job.values.put(name.replaceFirst("\\(\\w+\\)$", ""), value);
        }
    }

    private void logger(String provider, String file) {
        if (!provider.matches("(?i).*(Text|XML)File.*")) {
            throw Job.bad("/Logger " + provider + " is not supported; add a log under 'logs' in the configuration");
        }
        job.logs.put(file, provider.matches("(?i).*XMLFile.*") ? "xml" : "text");
    }

    private void configurationFile(String file) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            NodeList entries = builder.parse(Path.of(file).toFile()).getElementsByTagName("Configuration");
            for (int i = 0; i < entries.getLength(); i++) {
                Element entry = (Element) entries.item(i);
                NodeList values = entry.getElementsByTagName("ConfiguredValue");
                set(
                        entry.getAttribute("Path"),
                        values.getLength() == 0 ? "" : values.item(0).getTextContent());
            }
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw Job.bad(
                    file + " cannot be read as a .dtsConfig file; check the path, or use --config for pumphouse.yaml");
        }
    }
}
