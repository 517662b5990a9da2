// What the extension sends to its pages (states), and what they send back (messages).

import type { Answer, Question, Taste } from "../protocol";

export type LessonAction = "yes" | "no" | "skip" | "undo" | "finish";

export type LessonState =
  | { kind: "question"; question: Question; answers: number; total: number }
  | { kind: "summary"; answers: number; change: string; isExhausted: boolean };

export type LessonMessage =
  | { type: "ready" | "again" | "taste" | "close" }
  | { type: "act"; action: LessonAction }
  | { type: "scroll"; lines: number };

export type TasteState = Taste | { problem: string };

export type TasteMessage = { type: "ready" } | { type: "remove"; id: number } | { type: "open"; answer: Answer };
