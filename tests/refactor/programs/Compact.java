import module java.base;

final StringBuilder out = new StringBuilder();

void main() {
    List<String> words = new ArrayList<>();
    words.add("compact");
    words.add("source");
    for (String word : words) {
        out.append(word);
        out.append(' ');
    }
    IO.println(out);
}
