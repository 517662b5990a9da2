// Java whose smell is plain to any of the models.

const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("");

/** A Data Class. */
export function bean(name: string, fields = 6): string {
  const members = times(fields, (index) => {
    const [field, property] = [`${name[0]!.toLowerCase()}${index}Id`, `${name[0]}${index}Id`];
    return `    private String ${field};
    public String get${property}() {
        return ${field};
    }
    public void set${property}(String value) {
        this.${field} = value;
    }\n`;
  });
  return `public class ${name} {\n${members}}\n`;
}

/** A Long Method. */
export function longMethod(name: string, steps = 25): string {
  const body = times(
    steps,
    (index) => `        int part${index} = measure(total, ${index});
        if (part${index} > 9) {
            total += part${index};
        }\n`,
  );
  return `    int ${name}(int limit) {\n        int total = 0;\n${body}        return total;\n    }\n`;
}

export function classOf(name: string, ...members: string[]): string {
  return `class ${name} {\n${members.join("")}}\n`;
}
