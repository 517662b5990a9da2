// What the extension sends to its pages (states), and what they send back (messages).

import type { Answer, Lesson, LessonAction, Taste } from "../protocol";

export type LessonState = Lesson;

export type LessonMessage =
  { type: "ready" | "taste" | "close" } | { type: "act"; action: LessonAction } | { type: "scroll"; lines: number };

export type TasteState = Taste | { problem: string };

export type TasteMessage =
  | { type: "ready" }
  | { type: "remove" | "restore"; id: number }
  | { type: "open"; smell: string; answer: Answer }
  | { type: "copy"; text: string };
