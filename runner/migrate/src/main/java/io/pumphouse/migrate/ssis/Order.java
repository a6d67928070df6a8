package io.pumphouse.migrate.ssis;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lists steps or components so that each comes after those that it follows, and chains stay together. */
final class Order {
    private Order() {}

    static <T> List<T> of(List<T> all, Function<T, List<T>> before) {
        Map<T, Integer> waiting = new HashMap<>();
        Map<T, List<T>> followers = new HashMap<>();
        Deque<T> ready = new ArrayDeque<>();
        for (T each : all) {
            List<T> earlier = before.apply(each);
            waiting.put(each, earlier.size());
            earlier.forEach(other ->
                    followers.computeIfAbsent(other, key -> new ArrayList<>()).add(each));
            if (earlier.isEmpty()) {
                ready.add(each);
            }
        }
        List<T> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            T next = ready.pop();
            order.add(next);
            for (T follower : followers.getOrDefault(next, List.of())) {
                if (waiting.merge(follower, -1, Integer::sum) == 0) {
                    ready.push(follower);
                }
            }
        }
        if (order.size() < all.size()) {
            throw new PumphouseException(
                    ErrorCode.UNREADABLE_FILE,
                    null,
                    "its constraints or paths form a cycle; mend it in the SSIS designer");
        }
        return order;
    }
}
