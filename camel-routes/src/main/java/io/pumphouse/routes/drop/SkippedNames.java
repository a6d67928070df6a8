package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that no trigger loads or reports. */
final class SkippedNames {
    private static final Set<String> OWN_FOLDERS = Set.of(Claim.CLAIMED, Claim.DONE, Claim.FAILED);
    private static final Pattern UNFINISHED = Pattern.compile(
            "(?is).*(\\.(part|partial|tmp|temp|filepart|crdownload|download|uploading|inprogress|swp)|~)");
    private static final Pattern HIDDEN = Pattern.compile("(?is)(\\.|~\\$).*|thumbs\\.db|desktop\\.ini|lost\\+found");

    private SkippedNames() {}

    static boolean skips(FileStore.Entry entry) {
        return isHidden(FileStore.nameOf(entry.path())) || isUnfinished(entry.path()) || isOwnFolder(entry.path());
    }

    static boolean isOwnFolder(String path) {
        return OWN_FOLDERS.contains(path.toLowerCase(Locale.ROOT));
    }

    static boolean isUnfinished(String path) {
        return UNFINISHED.matcher(path).matches();
    }

    static boolean isHidden(String name) {
        return HIDDEN.matcher(name).matches();
    }
}
