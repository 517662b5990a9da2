import type { Answer, SmellTaste } from "../protocol";
import { count } from "../text";
import { chart, legendMark } from "./chart";
import { button, type Child, connect, fileName, html, sentence } from "./dom";
import type { TasteMessage, TasteState } from "./messages";

const LEGEND = [
  ["yours", "Your line"],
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
        ". Above the default, you are stricter.",
      ]
    : ["No answers yet. Answer a finding from its lightbulb, or run Teach Smellwise."];
  return [
    title,
    html("p", {}, ...introduction),
    html("p", { class: "legend faint" }, ...LEGEND.map(([mark, text]) => html("span", {}, legendMark(mark), text))),
    html("div", { class: "cards" }, ...state.smells.map(card)),
  ];
}

function card(smell: SmellTaste): Element {
  return html(
    "section",
    { "aria-label": smell.title },
    html("h2", {}, smell.title),
    html("p", {}, ...sentence(smell.summary)),
    chart(smell),
    html("ul", {}, ...smell.answers.map(row)),
  );
}

function row(answer: Answer): Element {
  const { id, name } = answer;
  const details = `${answer.symbol}\n${new Date(answer.time).toLocaleString()}`;
  return html(
    "li",
    {},
    html("span", { class: "said" }, legendMark(answer.smelly ? "yes" : "no"), answer.smelly ? "Yes" : "No"),
    button({ class: "link name", title: details }, () => send({ type: "open", answer }), name),
    html("span", { class: "file faint" }, fileName(answer.uri)),
    id === null
      ? html("span", { class: "faint", title: "From the team's file of answers" }, "Team")
      : button(
          { class: "link", "aria-label": `Remove the answer on ${name}` },
          () => send({ type: "remove", id }),
          "Remove",
        ),
  );
}
