import java.io.*;
import java.util.*;
import java.util.function.*;

/** Java 21 to 25. Every range that can be extracted must leave what `run` prints as it is. */
public class Modern {
    sealed interface Shape permits Circle, Box, Empty {}
    record Circle(int radius) implements Shape {}
    record Box(Point corner, int side) implements Shape {}
    record Point(int x, int y) {}
    enum Empty implements Shape { ONE, TWO }

    interface Greeter {
        default String greet(List<String> names) {
            var text = new StringBuilder();
            for (var name : names) {
                text.append(name);
                text.append(';');
            }
            return text.toString();
        }
    }

    static class Base {
        Base(int size) {}
    }

    static class Early extends Base {
        final int size;

        Early(int size) {
            int doubled = size * 2;
            out.append(doubled);
            super(doubled);
            out.append("after");
            this.size = doubled;
        }

        Early(String text) {
            int length = text.length();
            out.append(length);
            this(length);
            out.append(size);
        }
    }

    static final StringBuilder out = new StringBuilder();

    static int area(Shape shape) {
        int area;
        out.append("area");
        switch (shape) {
            case Circle(int radius) when radius > 5 -> {
                int squared = radius * radius;
                area = 3 * squared;
            }
            case Circle circle -> area = circle.radius();
            case Box(Point(var x, int y), int side) -> {
                out.append(x);
                out.append(y);
                area = side * side;
            }
            case Empty _ -> area = 0;
        }
        out.append(area);
        return area;
    }

    static String describe(Object value) {
        out.append("describe");
        switch (value) {
            case null:
                return "null";
            case String text when text.isEmpty():
                out.append("empty");
                return text;
            case Integer number:
                int next = number + 1;
                out.append(next);
                return "number";
            default:
                return "other";
        }
    }

    static int yields(Shape shape, int bonus) {
        int steps = 0;
        int result = switch (shape) {
            case Box(_, int side) -> {
                steps++;
                int total = side;
                total += bonus;
                if (total > 4) {
                    yield total;
                }
                out.append(total);
                yield -total;
            }
            case Empty.ONE -> 1;
            default -> {
                for (int i = 0; i < bonus; i++) {
                    steps += i;
                }
                yield steps;
            }
        };
        out.append(result);
        return result + steps;
    }

    static void unnamed(List<String> words) throws IOException {
        int count = 0;
        for (var _ : words) {
            count++;
        }
        try (var _ = new StringReader("")) {
            int _ = Integer.parseInt(words.getFirst());
            out.append("parsed");
        } catch (NumberFormatException _) {
            out.append("not parsed");
            count--;
        }
        BiConsumer<String, String> show = (String word, String _) -> {
            out.append(word);
            out.append("""
                .
                """);
        };
        show.accept("word", "");
        out.append(count);
    }

    static void patterns(Object value) {
        out.append("patterns");
        while (!(value instanceof String text)) {
            out.append(value);
            value = String.valueOf(value);
        }
        out.append(text);
        if (!(value instanceof Comparable<?> comparable) || text.isEmpty()) {
            return;
        }
        out.append(comparable);
        out.append(text.length());
    }

    static <T extends Comparable<T>> T largest(List<? extends T> values) {
        class Best {
            T value;
        }
        var best = new Best();
        T first = values.getFirst();
        best.value = first;
        for (T each : values) {
            int order = each.compareTo(best.value);
            out.append(order);
            if (order > 0) {
                best.value = each;
            }
        }
        return best.value;
    }

    static int captures(boolean flag) {
        final int chosen;
        int other;
        if (flag) {
            chosen = 1;
            other = 2;
        } else {
            chosen = 3;
            other = 4;
        }
        IntSupplier sum = () -> chosen + other;
        var counter = new Object() {
            int chosen = 10;

            int next() {
                chosen++;
                out.append(other);
                return chosen;
            }
        };
        out.append(counter.next());
        return sum.getAsInt();
    }

    public static String run() throws Exception {
        for (Shape shape : List.of(new Circle(2), new Circle(9), new Box(new Point(1, 2), 3), Empty.ONE, Empty.TWO)) {
            out.append(area(shape)).append(yields(shape, 1)).append(yields(shape, 3));
        }
        for (Object value : Arrays.asList(null, "", 4, 'c')) {
            out.append(describe(value));
            patterns(value);
        }
        unnamed(List.of("1"));
        unnamed(List.of("x", "y"));
        out.append(largest(List.of(3, 9, 4))).append(captures(true)).append(captures(false));
        out.append(new Greeter() {}.greet(List.of("a", "b"))).append(new Early("abc").size);
        return out.toString();
    }
}
