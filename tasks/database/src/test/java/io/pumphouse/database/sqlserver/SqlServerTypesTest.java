package io.pumphouse.database.sqlserver;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.Value;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.load.ColumnLimits;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlServerTypesTest {
    @ParameterizedTest
    @CsvSource({"nvarchar, 4, éé, true", "nvarchar, 4, a😀, false", "varbinary, 2, ab, true", "varbinary, 2, abc, false"
    })
    void lengthsAreTestedAsTheDriverCountsThem(String type, int bytes, String value, boolean fits) {
        ColumnLimits.Limit limit = requireNonNull(SqlServerTypes.limitOf(new NativeType(type, bytes)));

        assertThat(limit.allows(Value.of(value).repeat(1), 0)).isEqualTo(fits);
    }
}
