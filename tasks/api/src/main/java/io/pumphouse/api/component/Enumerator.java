package io.pumphouse.api.component;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import java.util.Map;

/** Makes the list that a {@code foreach} goes through. Its name is the key under {@code foreach}. */
public non-sealed interface Enumerator<S extends Record> extends Component<S, Enumerator.Plan> {
    interface Plan {
        /**
         * The columns of an item, in order. With {@code as: item}, steps read each as {@code item.column}, and the
         * first as {@code item} too.
         */
        Map<String, DataType> fields();

        /** The items, which the engine records before it uses them. It changes nothing. */
        Rowset list(StepContext context);
    }
}
