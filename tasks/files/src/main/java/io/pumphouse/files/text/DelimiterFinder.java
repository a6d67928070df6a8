package io.pumphouse.files.text;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import java.util.ArrayList;
import java.util.List;

/** Works out the delimiter: the usual one that splits the most of a file's first lines into as many fields. */
final class DelimiterFinder {
    private static final int MOST_LINES = 100;

    private final List<Candidate> candidates = new ArrayList<>();
    private final Candidate[] candidatesByByte = new Candidate[256];
    private int lines;

    private static final class Candidate {
        final char character;
        final int[] countsByLine = new int[MOST_LINES];
        int total;
        int beforeSpace;
        int inNumber;
        int afterQuote;
        // The commonest count, the number of lines that have it, and the first of those.
        int count;
        int agreeing;
        int firstLine;

        Candidate(char character) {
            this.character = character;
        }

        void settle(int lines) {
            for (int line = 0; line < lines && total > 0 && lines - line > agreeing; line++) {
                int alike = 0;
                for (int later = line; later < lines && countsByLine[line] > 0; later++) {
                    alike += countsByLine[later] == countsByLine[line] ? 1 : 0;
                }
                if (alike > agreeing) {
                    agreeing = alike;
                    count = countsByLine[line];
                    firstLine = line;
                }
            }
        }

        /** A stray character in some values of a single column is no delimiter, and nor is a decimal comma. */
        boolean isPlausible(int lines) {
            if (countsByLine[0] > 0) {
                return true;
            }
            int holding = 0;
            for (int line = firstLine; line < lines; line++) {
                holding += countsByLine[line] > 0 ? 1 : 0;
            }
            return 2 * holding > lines - firstLine && (agreeing > 1 || count > 1) && (inNumber < total || count > 1);
        }

        boolean isPunctuation() {
            return character != '\t' && afterQuote == 0 && beforeSpace + inNumber == total;
        }

        int weight() {
            return afterQuote > 0 ? 3 : character == '\t' ? 2 : isPunctuation() ? 0 : 1;
        }

        @Override
        public String toString() {
            return character == '\t' ? "a tab" : "'" + character + "'";
        }
    }

    DelimiterFinder(TextWindow text, Dialect dialect) {
        for (int i = 0; i < Dialect.USUAL_DELIMITERS.length(); i++) {
            Candidate candidate = new Candidate(Dialect.USUAL_DELIMITERS.charAt(i));
            candidates.add(candidate);
            candidatesByByte[candidate.character] = candidate;
        }
        int at = text.position();
        while (at < text.limit() && lines < MOST_LINES) {
            int end = countLine(text.data(), at, text.limit(), dialect);
            boolean isWhole = end < text.limit() || text.isLast();
            lines += end > at && (isWhole || lines == 0) ? 1 : 0;
            at = end + 1;
        }
    }

    /** Returns where the line ends. */
    private int countLine(byte[] data, int start, int limit, Dialect dialect) {
        int fieldStart = start;
        int quoteEnd = -1;
        int at = start;
        for (; at < limit && !Dialect.isLineEnd(data[at]); at++) {
            Candidate candidate = candidatesByByte[data[at] & 0xFF];
            if (data[at] == dialect.quote() && at == fieldStart) {
                at = closingQuote(data, at + 1, limit, dialect);
                quoteEnd = at + 1;
            } else if (data[at] == ' ' && at == fieldStart) {
                fieldStart++;
            } else if (candidate != null) {
                candidate.countsByLine[lines]++;
                candidate.total++;
                candidate.afterQuote += at == quoteEnd ? 1 : 0;
                candidate.beforeSpace += data[at + 1] == ' ' ? 1 : 0;
                candidate.inNumber +=
                        data[at] == ',' && at > 0 && isDigit(data[at - 1]) && isDigit(data[at + 1]) ? 1 : 0;
                fieldStart = at + 1;
            }
        }
        return at;
    }

    private static int closingQuote(byte[] data, int from, int limit, Dialect dialect) {
        int at = from;
        while (at < limit) {
            if (data[at] == dialect.escape() && (data[at + 1] == dialect.quote() || data[at + 1] == data[at])) {
                at++;
            } else if (data[at] == dialect.quote()) {
                break;
            }
            at++;
        }
        return at;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** The delimiter, or {@link Dialect#NONE} for a file of one column. */
    int find(LocalFile file) {
        Candidate best = null;
        Candidate rival = null;
        for (Candidate candidate : candidates) {
            candidate.settle(lines);
            if (candidate.agreeing > 0 && candidate.isPlausible(lines)) {
                int order = best == null ? 1 : compare(candidate, best);
                if (order > 0) {
                    best = candidate;
                    rival = null;
                } else if (order == 0) {
                    rival = candidate;
                }
            }
        }
        if (rival != null) {
            throw InputFiles.failure(
                    ErrorCode.AMBIGUOUS_LAYOUT,
                    file,
                    "the fields could be separated by " + best + " or by " + rival + "; set 'delimiter' to say which");
        }
        return best == null ? Dialect.NONE : best.character;
    }

    private static int compare(Candidate one, Candidate other) {
        if (headsTableWithout(one, other) || headsTableWithout(other, one)) {
            return one.isPunctuation() ? -1 : 1;
        }
        return one.agreeing != other.agreeing ? one.agreeing - other.agreeing : one.weight() - other.weight();
    }

    /** Commas in a title and in numbers can outvote the delimiter, but then they do not fit the header. */
    private static boolean headsTableWithout(Candidate delimiter, Candidate punctuation) {
        return punctuation.isPunctuation()
                && !delimiter.isPunctuation()
                && delimiter.agreeing > 1
                && punctuation.countsByLine[delimiter.firstLine] != punctuation.count;
    }
}
