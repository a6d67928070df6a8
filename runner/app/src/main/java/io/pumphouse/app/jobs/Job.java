package io.pumphouse.app.jobs;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a dtexec or dtsrun command line asks for. */
public final class Job {
    String file = "";
    String name = "";
    /** Parameters and variables, by the names that the original had. */
    final Map<String, String> values = new LinkedHashMap<>();

    final Map<String, String> connections = new LinkedHashMap<>();
    /** Each log's kind, by its file. */
    final Map<String, String> logs = new LinkedHashMap<>();

    final List<String> ignored = new ArrayList<>();
    boolean onlyValidates;
    /** DTS lets a command line give a global variable that the package has no use for. */
    boolean allowsUnusedValues;

    Job() {}

    public boolean onlyValidates() {
        return onlyValidates;
    }

    /** The flags and values that have no effect here. */
    public List<String> ignored() {
        return List.copyOf(ignored);
    }

    /** Job scripts quote values for a second parser, and so twice. */
    static String unquoted(String text) {
        return text.replaceFirst("(?s)^\\\\?\"(.*?)\\\\?\"$", "$1");
    }

    static PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, Location.named("command line"), problem);
    }
}
