import type { SmellTaste } from "../protocol";
import { svg } from "./dom";

const [WIDTH, HEIGHT] = [320, 180];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 8, 8, HEIGHT - 32];
const x = (score: number) => LEFT + score * (RIGHT - LEFT);
const y = (score: number) => BOTTOM - score * (BOTTOM - TOP);

/** The personal score over the base score. Each answer is a dot: accepted at the top, dismissed at the bottom. */
export function chart({ title, curve, threshold, answers }: SmellTaste): Element {
  const line = (name: string, points: [number, number][]) =>
    svg("polyline", { class: name, points: points.map(([from, to]) => `${x(from)},${y(to)}`).join(" ") });
  const label = (text: string, attributes: Record<string, string | number>) => svg("text", attributes, text);
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}: your score against the default` },
    svg("rect", { class: "reported", x: LEFT, y: TOP, width: RIGHT - LEFT, height: y(threshold) - TOP }),
    svg("path", { class: "axis", d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    label("reported", { class: "start", x: LEFT + 6, y: TOP + 16 }),
    ...[0, 1].map((tick) => label(`${tick}`, { x: x(tick), y: BOTTOM + 16 })),
    ...[0, 1].map((tick) => label(`${tick}`, { x: LEFT - 10, y: y(tick) + 4 })),
    label("default score", { x: x(0.5), y: HEIGHT - 10 }),
    label("your score", { transform: `translate(16 ${y(0.5)}) rotate(-90)` }),
    line(
      "default",
      curve.map(([base]) => [base, base]),
    ),
    ...(answers.length ? [line("yours", curve)] : []),
    ...answers.map(({ smelly, baseScore, name }) =>
      svg(
        "circle",
        { class: smelly ? "yes" : "no", cx: x(baseScore), cy: y(smelly ? 1 : 0), r: 4 },
        svg("title", {}, name),
      ),
    ),
  );
}

export function legendMark(name: "default" | "yours" | "yes" | "no"): Element {
  const mark =
    name === "yes" || name === "no"
      ? svg("circle", { class: name, cx: 13, cy: 5, r: 4 })
      : svg("polyline", { class: name, points: "0,5 18,5" });
  return svg("svg", { width: 18, height: 10, "aria-hidden": "true" }, mark);
}
