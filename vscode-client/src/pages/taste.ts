import type { Answer, SmellTaste } from "../protocol";
import { count } from "../text";
import { chart, legendMark } from "./chart";
import { button, type Child, connect, fileName, html, sentence } from "./dom";
import type { TasteMessage, TasteState } from "./messages";

const LEGEND = [
  ["yours", "Your score"],
  ["default", "Default"],
  ["yes", "You said yes"],
  ["no", "You said no"],
] as const;

const send = connect<TasteState, TasteMessage>(page);

function page(state: TasteState): Child[] {
  const title = html("h1", {}, "My Taste");
  if ("problem" in state) return [title, html("p", {}, state.problem)];
  const answers = state.smells.flatMap((smell) => smell.answers).length;
  const model = html("code", {}, state.model);
  const introduction = answers
    ? [
        `Learned from ${count(answers, "answer")}, on top of the model `,
        model,
        ". A chart shows how your answers move its scores: up reports more, and down reports less.",
      ]
    : ["No answers yet. Answer a finding from its lightbulb, or run Teach Smellwise."];
  return [
    title,
    html("p", {}, ...introduction),
    html("p", { class: "legend faint" }, ...LEGEND.map(([mark, text]) => html("span", {}, legendMark(mark), text))),
    html(
      "div",
      { class: "cards" },
      ...state.smells.toSorted((one, other) => answered(other) - answered(one)).map(card),
    ),
  ];
}

function answered({ answers, removed }: SmellTaste): number {
  return answers.length + removed.length;
}

function card(smell: SmellTaste): Element {
  // A removed answer keeps its place, so no other answer slides under the mouse.
  const answers = [...smell.answers, ...smell.removed].sort((one, other) => other.time.localeCompare(one.time));
  return html(
    "section",
    { "aria-label": smell.title },
    html("h2", {}, smell.title),
    html("p", {}, ...sentence(smell.summary)),
    ...(smell.limits ? limits(smell.limits) : [chart(smell)]),
    html("ul", {}, ...answers.map((answer) => row(smell, answer))),
  );
}

function limits(line: string): Child[] {
  const text = `[limits]\n${line}`;
  const copy = button({ class: "link" }, () => send({ type: "copy", text }), "Copy");
  return [
    html("p", { class: "faint" }, ...sentence("To make this the project's rule, put it in `smellwise.toml`:")),
    html("div", { class: "limits" }, html("pre", {}, text), copy),
  ];
}

function row({ smell, removed }: SmellTaste, answer: Answer): Element {
  const isRemoved = removed.includes(answer);
  const title = `${answer.symbol}\n${new Date(answer.time).toLocaleString()}`;
  const place = `${fileName(answer.uri)}${answer.lapsed ? ", much changed since" : ""}`;
  return html(
    "li",
    { class: isRemoved ? "removed" : "" },
    html("span", { class: "said" }, legendMark(answer.smelly ? "yes" : "no"), answer.smelly ? "Yes" : "No"),
    answer.found
      ? button({ class: "link name", title }, () => send({ type: "open", smell, answer }), answer.name)
      : html("span", { class: "name", title }, answer.name),
    html("span", { class: "file faint" }, answer.found ? place : `no longer in ${place}`),
    action(answer, isRemoved),
  );
}

function action({ id, name }: Answer, isRemoved: boolean): Element {
  if (id === null) return html("span", { class: "faint", title: "From the team's file of answers" }, "Team");
  const [type, label] = isRemoved ? (["restore", "Bring back"] as const) : (["remove", "Remove"] as const);
  return button({ class: "link", "aria-label": `${label} the answer on ${name}` }, () => send({ type, id }), label);
}
