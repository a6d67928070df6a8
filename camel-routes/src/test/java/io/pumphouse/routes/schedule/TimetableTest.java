package io.pumphouse.routes.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.Location;
import io.pumphouse.api.settings.Name;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    private static Timetable timetable(String cron, String zone) {
        return new Timetable(Cron.parse(new Name(cron, Location.named("cron"))), ZoneId.of(zone));
    }

    private static String times(Timetable timetable, String after, int count) {
        return Stream.iterate(Instant.parse(after), time -> timetable.next(time).orElseThrow())
                .skip(1)
                .limit(count)
                .map(time -> time.toString().substring(5, 16))
                .collect(Collectors.joining(" "));
    }

    // 1 January 2027 is a Friday.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 6 * * *          | 01-01T06:30 01-02T06:30 01-03T06:30
            0 6 * * 0           | 01-03T06:00 01-10T06:00 01-17T06:00
            0 6 * * 7           | 01-03T06:00 01-10T06:00 01-17T06:00
            0 6 * * 1-5         | 01-01T06:00 01-04T06:00 01-05T06:00
            0 6 * * sat-sun     | 01-02T06:00 01-03T06:00 01-09T06:00
            0 6 * * */2         | 01-02T06:00 01-03T06:00 01-05T06:00
            0 6 5 * MON         | 01-04T06:00 01-05T06:00 01-11T06:00
            0 6 */2 * MON       | 01-11T06:00 01-25T06:00 02-01T06:00
            0 6 30 2 MON        | 02-01T06:00 02-08T06:00 02-15T06:00
            0 6 L * *           | 01-31T06:00 02-28T06:00 03-31T06:00
            0  6\t*  * *        | 01-01T06:00 01-02T06:00 01-03T06:00
            0 0 6 ? * MON-FRI   | 01-01T06:00 01-04T06:00 01-05T06:00
            0 0 6 ? * SUN-TUE   | 01-03T06:00 01-04T06:00 01-05T06:00
            0 0 6 ? * FRI#2     | 01-08T06:00 02-12T06:00 03-12T06:00
            0 0 6 ? * FRIL      | 01-29T06:00 02-26T06:00 03-26T06:00
            0 0 6 LW * ?        | 01-29T06:00 02-26T06:00 03-31T06:00
            0 0/20 * * * ?      | 01-01T00:20 01-01T00:40 01-01T01:00
            @weekly             | 01-03T00:00 01-10T00:00 01-17T00:00
            """)
    void comesDueWhenTheLineSays(String cron, String expected) {
        assertThat(times(timetable(cron, "UTC"), "2027-01-01T00:00:00Z", 3)).isEqualTo(expected);
    }

    // Berlin skips 02:00 to 03:00 at 01:00 UTC on 28 March, and repeats that hour from 01:00 UTC on 31 October.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *   | 2027-03-27T00:00:00Z | 03-27T01:30 03-28T01:00 03-29T00:30
            */30 * * * * | 2027-03-28T00:15:00Z | 03-28T00:30 03-28T01:00 03-28T01:30
            30 2 * * *   | 2027-10-30T00:00:00Z | 10-30T00:30 10-31T00:30 11-01T01:30
            30 2 * * *   | 2027-10-31T01:10:00Z | 11-01T01:30 11-02T01:30 11-03T01:30
            */30 * * * * | 2027-10-31T00:15:00Z | 10-31T00:30 10-31T02:00 10-31T02:30
            """)
    void firesASkippedTimeAfterTheGapAndARepeatedOneOnce(String cron, String after, String expected) {
        assertThat(times(timetable(cron, "Europe/Berlin"), after, 3)).isEqualTo(expected);
    }

    @Test
    void agreesWithAWalkThroughTheCalendar() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            int day = random.nextBoolean() ? 0 : 1 + random.nextInt(31);
            int weekday = random.nextBoolean() ? -1 : random.nextInt(8);
            int monthStep = 1 + random.nextInt(6);
            String cron = "15 4 " + (day == 0 ? "*" : day) + " */" + monthStep + " " + (weekday < 0 ? "*" : weekday);
            LocalDate start = LocalDate.of(2027, 1, 1).plusDays(random.nextInt(1500));
            Predicate<LocalDate> onDay = date -> day == 0 || date.getDayOfMonth() == day;
            Predicate<LocalDate> onWeekday =
                    date -> weekday < 0 || date.getDayOfWeek() == DayOfWeek.SUNDAY.plus(weekday);
            LocalDate expected = Stream.iterate(start.plusDays(1), date -> date.plusDays(1))
                    .filter(date -> (date.getMonthValue() - 1) % monthStep == 0)
                    .filter(day > 0 && weekday >= 0 ? onDay.or(onWeekday) : onDay.and(onWeekday))
                    .findFirst()
                    .orElseThrow();

            assertThat(timetable(cron, "UTC").cron().next(start.atTime(12, 0)))
                    .as("%s after %s", cron, start)
                    .contains(expected.atTime(4, 15));
        }
    }

    @Test
    void findsTheLatestOfYearsOfMissedSeconds() {
        Instant first = Instant.parse("2020-01-01T00:00:00Z");

        assertThat(timetable("*/7 * * * * *", "Europe/Berlin").latest(first, Instant.parse("2027-06-01T10:00:20.5Z")))
                .isEqualTo("2027-06-01T10:00:14Z");
    }
}
