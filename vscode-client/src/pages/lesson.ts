import type { LessonAction, Question } from "../protocol";
import { count } from "../text";
import { button, type Child, connect, fileName, html, sentence } from "./dom";
import type { LessonMessage, LessonState } from "./messages";

const SCROLL_LINES: Record<string, number> = { ArrowDown: 3, ArrowUp: -3, PageDown: 25, PageUp: -25 };

const send = connect<LessonState, LessonMessage>((state) => [
  ...(state.question ? question(state.question, state) : summary(state)),
  html("p", { role: "status" }, ...sentence(state.note ?? "")),
]);

function question(question: Question, { answers, total }: LessonState): Child[] {
  return [
    html("p", { class: "faint" }, `Question ${answers + 1} of ${total}`),
    html("progress", { value: answers, max: total, "aria-label": "Answers given" }),
    html("h2", { role: "alert" }, ...sentence(question.question)),
    html("p", { class: "faint" }, `${fileName(question.uri)}, lines ${question.startLine + 1}–${question.endLine + 1}`),
    html(
      "div",
      { class: "row" },
      choice("yes", "Yes", "Y", { class: "primary" }),
      choice("no", "No", "N", { class: "primary" }),
    ),
    html("div", { class: "row" }, choice("skip", "Skip", "S"), undo(answers), choice("finish", "Finish", "Escape")),
    html("p", { class: "faint focused" }, "The arrow keys scroll the code."),
    html("p", { class: "faint unfocused" }, "Click here to answer by key."),
  ];
}

function summary({ answers, change, isExhausted }: LessonState): Child[] {
  const more = isExhausted ? [] : [choice("start", "More Questions", "M")];
  return [
    html("h2", { role: "alert" }, answers ? `${count(answers, "answer")} saved` : "No answers given"),
    html("p", {}, ...sentence(change ?? "")),
    html("p", { class: "faint" }, isExhausted ? "There is nothing more to learn from this code." : ""),
    html("div", { class: "row" }, ...more, undo(answers)),
    html(
      "div",
      { class: "row" },
      keyed("My Taste", "T", { type: "taste" }, { class: "primary" }),
      keyed("Close", "Escape", { type: "close" }),
    ),
  ];
}

function undo(answers: number): Element {
  return choice("undo", "Undo", "U", answers ? {} : { disabled: "" });
}

function choice(action: LessonAction, label: string, key: string, attributes = {}): Element {
  return keyed(label, key, { type: "act", action }, attributes);
}

function keyed(label: string, key: string, message: LessonMessage, attributes = {}): Element {
  const hint = html("kbd", { "aria-hidden": "true" }, key === "Escape" ? "Esc" : key);
  return button({ "aria-keyshortcuts": key, ...attributes }, () => send(message), label, hint);
}

window.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const lines = SCROLL_LINES[event.key];
  if (lines) {
    event.preventDefault();
    send({ type: "scroll", lines });
  } else if (!event.repeat) {
    document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`)?.click();
  }
});

// Keys reach this page only while it has the focus, so it shows whether it does.
const showFocus = () => document.documentElement.classList.toggle("has-focus", document.hasFocus());
window.addEventListener("focus", showFocus);
window.addEventListener("blur", showFocus);
showFocus();
